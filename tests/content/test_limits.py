import pytest

from tests.content.samples import BATTLE, imported, open_document, workbook, written, zipped
from umpire.content.files import ContentError
from umpire.content.scenarios import load_scenario

UNIT = '[[units]]\nname = "M13"\nformation = "A"\n'
REPEATED = (
    '<table:table-row table:number-rows-repeated="999999999"><table:table-cell>'
    "<text:p>M13</text:p></table:table-cell></table:table-row>"
)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "#" * 5_000_001, "5 MB a file"),
        (lambda: BATTLE + UNIT * 1_999, "2,000 units"),
        (lambda: "units = [" + "{}," * 2_001 + "]\n" + BATTLE.split("[[")[0], "2,000 units"),
        (lambda: "units = [" + "{}," * 10_001 + "]", "10,000 entries"),
        (lambda: f'about = "{"a" * 200_000}"', "10,000 characters"),
        (lambda: "a = 1\n" * 2_001, "2,000 values under one heading"),
        (lambda: "\n" * 100_001, "100,000 lines"),
        (lambda: "a = [" + "1," * 100_001 + "]", "100,000 values"),
        (lambda: "a = " + "[" * 5_000, "20 levels of nesting"),
        (lambda: "a." * 5_000 + "a = 1", "20 levels of nesting"),
        (lambda: f'about = "{"a" * 10_001}"\n{BATTLE}', "10,000 characters"),
    ],
)
def test_a_toml_file_past_a_limit_is_refused_by_its_name(tmp_path, make, limit):
    with pytest.raises(ContentError, match=f"over the limit of {limit}"):
        load_scenario(written(tmp_path, "big.toml", make()))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "name,stands\n" + "M13,4\n" * 2_001, "2,000 units"),
        (lambda: "name\n" + "M13\n" * 5_000, "5,000 rows"),
        (lambda: "name" + ",x" * 200, "200 columns"),
        (lambda: ("x," * 199 + "x\n") * 501, "100,000 cells"),
        (lambda: zipped({"sheet.xml": " " * 25_000_001}), "25 MB unpacked"),
        (lambda: open_document(REPEATED), "5,000 rows"),
        (lambda: workbook(lambda sheet: sheet.cell(9, 16_384, "x"), Far=[]), "200 columns"),
    ],
)
def test_a_spreadsheet_past_a_limit_is_refused_by_its_name(tmp_path, make, limit):
    with pytest.raises(ContentError, match=f"over the limit of {limit}"):
        imported(tmp_path, make())


def test_the_largest_battle_allowed_is_read(tmp_path):
    assert len(load_scenario(written(tmp_path, "big.toml", BATTLE + UNIT * 1_998)).units) == 2_000


def test_a_report_stops_at_a_hundred_faults(tmp_path):
    with pytest.raises(ContentError, match="more than 100 faults") as refusal:
        load_scenario(written(tmp_path, "bad.toml", BATTLE + f"{UNIT}stands = 0\n" * 500))
    assert len(str(refusal.value).splitlines()) == 101
