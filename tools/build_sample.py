"""Write the sample file of lesson 14: `python -m tools.build_sample`."""

from pathlib import Path

import pandas as pd

from fourfold.datasets import thyroid_scores

SAMPLE = Path(__file__).parent.parent / "notebooks" / "sample_predictions.csv"
NAMES = {True: "ill", False: "healthy"}


def sample() -> pd.DataFrame:
    patients = thyroid_scores()
    return pd.DataFrame(
        {
            "actual": (patients["ill"] == 1).map(NAMES),
            "predicted": (patients["logistic"] >= 0.5).map(NAMES),
            "logistic": patients["logistic"],
            "forest": patients["forest"],
            "sex": patients["sex"],
            "age": patients["age"].astype("Int64"),
        }
    )


if __name__ == "__main__":
    sample().to_csv(
        SAMPLE, index=False, float_format="%.15g", lineterminator="\n", encoding="utf-8"
    )
