"""A finished evaluation, to show, query or save."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
from IPython.display import HTML, Image, display

from fourfold._base.display import listed
from fourfold._files.progress import SLOW_ROWS, progress_bar
from fourfold.explorers.explorer import Explorer
from fourfold.plots.style import STYLE
from fourfold.report.choices import Choices
from fourfold.report.decision import FirstPage, first_page
from fourfold.report.own_costs import explore_own_costs
from fourfold.report.page import piece, whole_page, write_page
from fourfold.report.parts import Finding, Picture, Section, counted, quoted
from fourfold.report.sections import SECTIONS, methods
from fourfold.report.study import Study

COLUMNS = ["model", "metric", "estimate", "low", "high", "method", "p_value"]
COLUMNS += ["measure", "label", "group"]


class Report:
    """Everything that it shows or saves follows its one set of `choices`."""

    def __init__(self, title: str, study: Study) -> None:
        self.title, self.study = title, study
        self.watchers: list[Callable[[], None]] = []  # called whenever the choices change

    @property
    def choices(self) -> Choices:
        return self.study.choices

    def choose(self, **changes: Any) -> None:
        """Change fn_cost, fp_cost, threshold, min_precision or min_recall, as in `evaluate`."""
        choices = self.choices.changed(self.study.spans, **changes)
        if choices.floor and self.study.has_tags:
            raise ValueError("min_precision= and min_recall= are for one class. Take one tag.")
        if choices != self.choices:
            self.study = replace(self.study, choices=choices)
            vars(self).pop("sections", None)
        for watcher in self.watchers:
            watcher()

    def threshold(self, model: str | None = None) -> float | None:
        """Where a model's scores are cut (by default, the first's), or None if they are not."""
        return self.study.thresholds.get(self.study.models[0] if model is None else model)

    @cached_property
    def sections(self) -> dict[str, Section]:
        """Those that apply."""
        sections, slow = {}, len(self.study.truth) > SLOW_ROWS
        with progress_bar("Evaluating", len(SECTIONS), shown=slow) as bar:
            for key, build in SECTIONS.items():
                if section := build(self.study):
                    section.parts += section.gaps
                    sections[key] = section
                bar.update()
        return sections | {"methods": methods(self.study, sections.values())}

    @property
    def first_page(self) -> FirstPage:
        return first_page(self.study, self.sections)

    @property
    def scope(self) -> str:
        """What was evaluated, in words that need no knowledge of the file."""
        study, text = self.study, f"Tested on {counted(len(self.study.truth))}"
        if study.cluster is not None:
            text += f" in {counted(study.cluster.max() + 1, 'cluster')} of related rows"
        text += f", with {counted(len(study.classes), 'tag' if study.has_tags else 'class')}."
        if study.positive is not None:
            text += f" The class to be found is “{study.sides[1]}”."
        if len(study.models) > 1:
            text += f" The models are {quoted(sorted(study.models))}."
        if study.weight is not None:
            text += f" The rows are weighted, and stand for {counted(study.weight.sum(), 'case')}."
        return text

    @property
    def description(self) -> str:
        return " ".join([self.scope, *self.study.provenance])

    @property
    def findings(self) -> list[Finding]:
        return [finding for section in self.sections.values() for finding in section.findings]

    @property
    def metrics(self) -> pd.DataFrame:
        """Every figure, unrounded. `metric` is the `measure` with any `label` or `group`."""
        rows, header = {}, self.study.groups and self.study.groups.header
        for section in self.sections.values():
            for model, name, value, label, group, p_value in section.measures:
                metric = f"{name} where {header} is “{group}”" if group else name
                metric += f" for “{label}”" if label else ""
                figures = value.estimate, value.low, value.high, value.method, p_value
                rows[model, metric] = (model, metric, *figures, name, label, group)
        return pd.DataFrame(list(rows.values()), columns=COLUMNS)

    def explore(self, model: str | None = None) -> Explorer:
        """A threshold to move and costs to type, for one model's scores (by default, the first)."""
        if not (rankings := self.study.rankings):
            raise ValueError("The explorer needs scores and a positive class.")
        name = next(iter(rankings)) if model is None else model
        if name not in rankings:
            raise ValueError(f"There are no scores from {name!r}. Use {listed(list(rankings))}.")
        with matplotlib.rc_context(STYLE):
            return explore_own_costs(self, name)

    def show(self, *keys: str) -> None:
        """Display "summary" or some sections, each with its findings. With no keys, everything."""
        known = ["summary", *SECTIONS, "methods"]
        if unknown := [key for key in keys if key not in known]:
            raise ValueError(f"There is no section {unknown[0]!r}. Use {known}.")
        for key in keys or ["summary", *self.sections]:
            for output in self._outputs(key, alone=bool(keys)):
                display(output)

    def to_html(self) -> str:
        return whole_page(self)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write one self-contained page. It replaces an earlier report, but no other file."""
        target = Path(path).expanduser()
        write_page(self.to_html(), target)
        return target

    def _outputs(self, key: str, alone: bool) -> Iterator[Any]:
        """Pictures go out as pictures, so that notebook tools can compare and store them."""
        if not (section := self.sections.get(key)):
            absent = piece("part", f"The {key} section does not apply to these columns.")
            yield HTML(piece("opening", self) if key == "summary" else absent)
            return
        parts = [*([] if alone else [section]), *section.parts]
        for are_pictures, group in groupby(parts, lambda part: isinstance(part, Picture)):
            run = list(group)
            yield from map(_image, run) if are_pictures else [HTML(piece("parts", run))]
        if alone and section.findings:
            yield HTML(piece("findings", section.findings))
        for name in self.study.rankings if key == "costs" and not alone else ():
            yield HTML(piece("part", self.study.about(name, "Try other thresholds and costs.")))
            yield self.explore(name)

    _ipython_display_ = show

    def __repr__(self) -> str:
        findings = [f"- {finding.text}" for finding in self.findings]
        overall = self.metrics.query("label == '' and group == ''")[COLUMNS[:7]].round(3)
        overall["estimate"] = overall["estimate"].map("{:.3f}".format).replace("nan", "undefined")
        figures = overall.dropna(axis=1, how="all").to_string(index=False, na_rep="")
        gaps = [text for section in self.sections.values() for text in section.gaps]
        opening = [self.title, self.first_page.decision, self.description]
        return "\n".join([*opening, *findings, "", figures, *gaps])


def _image(picture: Any) -> Image:
    png, alt = picture.png_and_alt
    return Image(png, width=picture.width, metadata={"alt": alt})  # Colab's IPython has no alt=
