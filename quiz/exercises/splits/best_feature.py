"""Which of several features wins a node."""

from quiz.exercises.splits._compare_splits import announce, feature_gains, score_steps
from quiz.exercises.splits._draw_node import draw_node
from quiz.exercises.winners import clear_winners, leader
from quiz.problem.kit import ENTROPY, GINI, Choice, Draw, Mistake, Problem


def make(draw: Draw) -> Problem:
    measure, node = draw.settled((ENTROPY, ENTROPY, GINI)), draw_node(draw, asked=3)
    scores = feature_gains(node, measure)
    best = clear_winners(draw, scores)
    draw.prefer(draw.special or len(best) == 1)
    working = node.working()
    steps = score_steps(working, node.sample, node.features, measure)
    working.say("Choose", announce(best, measure.gain_name))
    mistakes = [Mistake("lowest-gain", min(scores, key=scores.__getitem__))]
    who = "ID3" if measure is ENTROPY else "the course's CART (ID3 with Gini gain)"
    prompt = node.prompt(f"Which feature does {who} split on here, with one branch per value?")
    given = node.given | {"measure": measure.name}
    answer = Choice(node.features, best[0], best)
    idea = f"Work out each feature's {measure.gain_name} on the rows at this node, and compare."
    meaning = "The parent is the same for all, so the highest gain is also the lowest remainder."
    return Problem(prompt, given, working, answer, idea, meaning, mistakes, leader(steps))
