from pathlib import Path

from tests.support import EXAMPLES


def test_lessons_never_replace_someone_elses_readme(call):
    Path("README.md").write_text("Mine")
    assert call("lessons", "--out", ".").status == 2
    assert Path("README.md").read_text() == "Mine"
    assert [call("lessons", "--out", "guide", EXAMPLES / "lesson").status for _ in range(2)] == [0, 0]
