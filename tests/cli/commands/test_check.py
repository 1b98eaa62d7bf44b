from pathlib import Path


def test_one_bad_file_does_not_stop_a_folder(call):
    for name, text in {"a": "rack: q1", "b": "ann: w4 b? w5", "c": "rack: r10-13\nanswer: draw"}.items():
        Path(f"{name}.txt").write_text(text)
    result = call("check", ".", "--no-spoilers")
    assert [line.split()[0] for line in result.out.splitlines()] == ["error", "unique", "suboptimal", "3"]
    assert result.status == 2
    assert call("check", "c.txt", "--no-spoilers").out == "suboptimal\n"
