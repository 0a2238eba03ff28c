"""Tools can be tested with no model. Each cassette is a test too: see pytest.ini."""

from tools import toolbox


def test_a_weight_in_jin_is_priced():
    result = toolbox.dispatcher().dispatch("quote_shipping", {"weight": 4, "unit": "jin"})
    assert (result.outcome, result.content) == ("ok", '{"price_yuan": 12.0}')


def test_a_pickup_waits_for_approval():
    result = toolbox.dispatcher().dispatch("book_pickup", {"address": "12 Example Road"})
    assert (result.outcome, result.executed) == ("needs_approval", False)
