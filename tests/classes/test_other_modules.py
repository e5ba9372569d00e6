import pytest

from pytest_code2lean.ir.problems import Unsupported
from pytest_code2lean.source.extraction import extract

ORDER = """
@dataclass
class Order:
    discount: int
    def fee(self) -> int:
        return 2

def f(order: Order) -> int:
    return (order.discount or 0) + order.fee()

def bare(order) -> int:
    return order.fee()
"""


@pytest.fixture(params=["imported", "not imported"])
def beside(request, load, tmp_path):
    """Loads `ORDER`, in a project that has one more module."""

    def beside(text):
        module = load(ORDER)
        text = text.replace("IMPORT", f"from {module.__name__} import Order")
        if request.param == "imported":
            load(text)
        else:
            (tmp_path / "service.py").write_text(text, encoding="utf-8")
        return module

    return beside


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IMPORT\ndef cancel(o: Order):\n    o.discount = None", "int | None"),
        ("IMPORT\ndef cancel(os: list[Order], d: int | None):\n    for o in os:\n        o.discount = d", "int | None"),
        ("def cancel(order):\n    order.discount = None", "int | None"),
        ("IMPORT\nclass Free(Order):\n    def cancel(self):\n        self.discount = None", "int | None"),
        (
            "IMPORT\nclass Cart:\n    o: Order\n    def cancel(self):\n        self.o.discount = None",
            "int | None",
        ),
        ("IMPORT\nSTEP = 2\ndef best() -> int: ...\ndef give(o: Order):\n    o.discount = best() + STEP", "int"),
        ("IMPORT\nclass Ad:\n    discount: str\ndef show(ad: Ad):\n    ad.discount = 'half'", "int"),
        ("def show(widget):\n    widget.discount = 'half'", "int"),
    ],
)
def test_an_assignment_in_any_module_counts(beside, read, text, expected):
    extraction = read(beside(text).f)
    assert extraction.result.status == "passed", extraction.result.message
    assert str(extraction.subject.signature.parameters[0].type.args[0]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "IMPORT\nclass Vip(Order):\n    def fee(self): return 0",
        "IMPORT as Base\nclass Middle(Base): ...\nclass Vip(Middle):\n    def fee(self): return 0",
        "IMPORT\nclass Free:\n    def fee(self): return 0\nclass Vip(Free, Order): ...",
        "IMPORT\ndef make():\n    class Vip(Order):\n        def fee(self): return 0\n    return Vip(1)",
    ],
)
def test_a_subclass_in_any_module_counts(beside, read, text):
    module = beside(text)
    assert "the subclass `Vip`" in read(module.f).result.message
    premises = read(module.bare, types={"order": module.Order}).subject.spec.premises
    assert premises == ("`order` is of the very class `Order`, and of no subclass",)


def test_a_subclass_that_does_not_show_is_covered(beside, read):
    extraction = read(beside("IMPORT\nclass Vip(Order):\n    def perk(self): return 0").f)
    assert extraction.subject.spec.premises == ()


def test_a_written_model_is_checked_for_subclasses_too(beside, read):
    module = beside("IMPORT\nclass Vip(Order):\n    def fee(self): return 0")
    with pytest.raises(Unsupported, match="the subclass `Vip`"):
        written(read(module.f, equals=lambda order: 2).subject)
    exact = read(module.f, equals=lambda order: 2, types={"order": module.Order}).subject
    assert "very class" in written(exact).premises[0]


def written(subject):
    return extract(subject.mark.function, subject.signature, subject.contract, unmodelled="digest")
