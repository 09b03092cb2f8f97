"""Classic tables, typed from their published facts."""

from pathlib import Path

FOLDER = Path(__file__).parent

BUNDLED = {
    "tennis": "Play tennis: Quinlan (1986), as in Mitchell's Machine Learning (1997), table 3.2",
    "weather": "The weather with numeric temperature and humidity: Quinlan (1993), as Weka has it",
    "restaurant": "Waiting for a table: Russell and Norvig, Artificial Intelligence",
    "lenses": "Fitting contact lenses: Cendrowska (1987)",
    "temperature": "Six temperatures: Mitchell, Machine Learning (1997), section 3.7.2",
    "iris": "Three species of iris: Fisher (1936), measured by Anderson",
}
