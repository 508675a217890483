"""Keeping what a report found: figures for the statistics, and drills."""

from __future__ import annotations

import json
import logging
import time
from typing import TYPE_CHECKING

from ..engine.record import Record
from .database import StorageError
from .drill_log import DrillLog, StoredDrill
from .journal import Store
from .reviews import GameReview
from .stores import current_store

if TYPE_CHECKING:
    from ..advice.review.report import Report


def store_findings(store: Store, record: Record, report: Report) -> None:
    """To do this again changes nothing."""
    from ..advice.drills.drill import drill_to_data  # late, so that a list does not pay for NumPy
    from ..advice.drills.finding import drills_in

    if review := GameReview.of(record, report):
        store.add_review(review)
    drills = [
        StoredDrill(drill.id, json.dumps(drill_to_data(drill), separators=(",", ":")), time.time())
        for drill in drills_in(report)
    ]
    if drills:
        store.add_to_drill_log(DrillLog(drills))


def keep_findings(record: Record, report: Report) -> None:
    """For a saved game that no table shows. Trouble with storage must not cost the report."""
    try:
        with current_store() as store:
            store_findings(store, record, report)
    except StorageError as error:
        logging.getLogger("spider_widget").warning("The review was not saved: %s.", error)
