from pathlib import Path

import pytest

from editor.cli.main import main
from editor.formats.encodings import CodePageError, decoded
from engine import FileError, load
from engine.storage.folder import save_folder
from tests.worlds import world

WORDS = {
    "cp1252": "Bâton, Flèche, Château, Maître, Naïve, Øks, Água, Città, Þruma, Caffè, Piñata, Bête, Noël",
    "cp1250": "Łuk, Miecz świetlny, Tarcza żelazna, Pierścień, Różdżka, Włócznia, Zbroję, Koń, Meč, Klíč, Štít,"
    " Dřevěný luk, Kůže, Lektvar léčení, Přilba, Kőbalta, Gyűrű, Tőr, Erő, Sabie magică, Săgeată, Mač, Čarobnjak",
    "cp1251": "Зелье, Меч, Щит, Лук, Яд, Їжа, Эликсир жизни",
    "cp1253": "Σπαθί, Τόξο, Ασπίδα",
    "cp1254": "Kılıç, İksir, Ateş, Yüzük taşı, Zırh, Mızrak, Dağ",
    "cp1255": "חרב, מגן",
    "cp1256": "سيف, درع",
    "cp1257": "Vairogs lāča, Šķēps, Strėlė, Žiedas, Šalmas, Bruņas, Mõõk šokk",
    "cp874": "ดาบ, ธนู",
    "cp932": "剣, ポーション, 薬草, 鉄の盾",
    "gb18030": "药水, 长剑, 弓",
    "cp950": "藥水, 長劍",
    "cp949": "물약, 검, 방패",
    "mac-roman": "Épée, Zoé, Rüstung, Poción, Señor, Días, Bâton, Trank für Mönche",
    "cp850": "Épée, Zoé, Rüstung, Poción, Señor, Größe",
}
WESTERN = (
    "Épée, Zoé, Élixir, Épée légère, Crème brûlée, Rüstung, Größe, Poción mágica, Pequeña, Poção, Smörgås"
)


def table(*names):
    return "Name;Price\r\n" + "".join(f"{name};5\r\n" for name in names)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", WORDS)
def test_a_short_table_is_read_rightly_or_refused_and_never_misread(encoding):
    words = WORDS[encoding].split(", ")
    for text in (*map(table, words), *map(table, words, words[1:]), table(*words)):
        try:
            assert decoded(Path("a.csv"), text.encode(encoding)).text == text
        except CodePageError as refusal:
            assert text in [text.encode(encoding).decode(offered) for offered in refusal.samples]
        except FileError as refusal:
            assert "save the file as UTF-8" in refusal.cause
        assert decoded(Path("a.csv"), text.encode(encoding), encoding).text == text
        for unicode in ("utf-8", "utf-8-sig", "utf-16"):
            assert decoded(Path("a.csv"), text.encode(unicode)).text == text


@pytest.mark.parametrize("name", [*WESTERN.split(", "), "King’s “best” – 5 €…", "L’épée d’or"])
def test_everyday_western_text_needs_no_question(name):
    assert decoded(Path("a.csv"), table(name).encode("cp1252")).text == table(name)


@pytest.mark.parametrize("name", ["Épée", "Зелье", "Zoé", "Šíp"])
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_a_stray_byte_in_utf8_is_refused_by_its_line(name, start):
    with pytest.raises(FileError, match="line 3: a character in it is not UTF-8"):
        decoded(Path("a.csv"), start + table(name).encode() + b"King\x92s;7\r\n")


def test_each_reading_is_shown_by_words_that_tell_it_from_the_others():
    with pytest.raises(CodePageError) as refusal:
        decoded(Path("a.csv"), table("Król", "Góra", "Wódz", "Lód", "Łuk").encode("cp1250"))
    samples = refusal.value.samples
    assert (samples["cp1250"].split()[0], len(set(samples.values()))) == ("Łuk", len(samples))


def test_the_command_says_which_encoding_to_give_and_then_reads_it(tmp_path, capsys):
    save_folder(world("@"), game := tmp_path / "game")
    (tmp_path / "items.csv").write_bytes(table("Зелье").encode("cp1251"))
    command = ["import", str(tmp_path / "items.csv"), "--into", str(game)]
    assert (main(command), main([*command, "--encoding", "hex"]), load(game).items) == (2, 2, {})
    assert "“CSV UTF-8”, or add --encoding cp1251 for “Зелье”" in capsys.readouterr().err
    assert main([*command, "--encoding", "windows-1251"]) == 0
    assert [item.name for item in load(game).items.values()] == ["Зелье"]


@pytest.mark.parametrize("word", ["Olde™", "L’arc", "Naïve", "½"])
def test_a_refusal_always_offers_the_western_reading(word):
    with pytest.raises(CodePageError, match=f"--encoding cp1252 for “{word}”"):
        decoded(Path("items.csv"), table(word).encode("cp1252"))
