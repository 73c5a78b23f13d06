"""Any game that the GM adjudicates."""

from engines.freeform.engine import Freeform

ENGINE = Freeform()
