"""What scikit-learn needs to hear from a learner, said without ever importing it."""

import inspect
import sys
from typing import Any


def exception_class(name: str, otherwise: type[Exception]) -> Any:
    """Its own error or warning. A program that has not loaded it cannot be waiting for one."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)


def tags(*, regression: bool) -> Any:
    """Only scikit-learn asks for these, so by then it is loaded."""
    utils = sys.modules["sklearn.utils"]
    return utils.Tags(
        estimator_type="regressor" if regression else "classifier",
        input_tags=utils.InputTags(allow_nan=True),
        target_tags=utils.TargetTags(required=True),
        classifier_tags=None if regression else utils.ClassifierTags(),
        regressor_tags=utils.RegressorTags() if regression else None,
    )


def target_being_split() -> Any:
    """The `y` of the cross-validation or search that is calling us, or None.

    These ask "are you a classifier?" before they show the target, and no fixed answer will do.
    After "yes" they fail to stratify prices. After "no" they cut a table that is sorted by class
    into folds that lack a class. So we look up the call stack for the target.
    """
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("sklearn.model_selection.") and "y" in frame.f_locals:
            return frame.f_locals["y"]
    return None
