"""What a prompt shows of the Lean library."""

from pytest_code2lean.llm import library


def test_a_prompt_has_the_definitions_that_a_text_uses_and_the_lemmas_about_them(checker):
    text = '-- Py.sorted\ndef model (xs : List Int) := (Py.sum xs, "Py.gcd")'
    definition, *lemmas = library.relevant(checker, text).splitlines()
    assert definition == "def sum (xs : List Int) : Int := xs.sum"
    assert any("theorem sum_append" in lemma for lemma in lemmas)
    assert all("sum" in lemma and ":=" not in lemma for lemma in lemmas)
