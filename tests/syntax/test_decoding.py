import pytest

from varengine.diagnostics import VariantError
from varengine.storage.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_names_the_encoding(encoding):
    assert decode("\ufeffname: Échecs\r\nb: ♘\r".encode(encoding), "f").text == "name: Échecs\nb: ♘\n"


def test_utf_8_needs_no_mark():
    assert decode("name: É".encode(), "f").text == "name: É"


@pytest.mark.parametrize(
    ("data", "place", "words"),
    [
        ("a: 1".encode("utf-16-le"), "f:1:2", "UTF-16"),
        ("a: 1".encode("utf-16-be"), "f:1:1", "UTF-16"),
        ("a: 1\r\nname: Échecs".encode("cp1252"), "f:2:7", "Windows-1252"),
        ("é: ".encode() + b"\xff", "f:1:4", "0xFF"),
        ("a: 1".encode("utf-16") + b"x", "f:1:5", "UTF-16"),
    ],
)
def test_other_encodings_are_refused_with_a_place(data, place, words):
    with pytest.raises(VariantError) as caught:
        decode(data, "f")
    (found,) = caught.value.diagnostics
    assert (found.code, str(found.span), found.hint) == ("bad-encoding", place, "save as UTF-8")
    assert words in found.message
