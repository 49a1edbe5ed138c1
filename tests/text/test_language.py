import pytest

from corefkit.text.language import plainly_not_english


@pytest.mark.parametrize(
    "text",
    [
        "Anna ging nach Hause, weil sie müde war. Ihr Bruder blieb im Büro.",
        "Der Hund lief in den Garten. Er hatte dort einen Knochen vergraben.",
        "Marie a perdu ses clés. Elle les cherche depuis ce matin.",
        "Juan compró un coche nuevo. Su hermana dice que es muy caro.",
        "Jan heeft een fiets gekocht. Hij rijdt er elke dag op.",
        "Luca ha detto che non viene perché è stanco.",
        "Ela disse que não vai ao mercado com o irmão.",
        "Kasia kupiła nową książkę i czyta ją codziennie.",
        "Анна пошла домой, потому что она устала.",
        "小明买了一本书。他很喜欢它。",
        "ذهب أحمد إلى السوق واشترى خبزا لأمه.",
        "राम बाज़ार गया और उसने अपनी माँ के लिए फल खरीदे।",
    ],
)
@pytest.mark.parametrize("repeats", [1, 500])
def test_other_languages(text, repeats):
    assert plainly_not_english(f"{text} " * repeats)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Bonjour",
        "Ann lost her keys. She found them later.",
        "She said “je ne sais pas” and left with her friend from the café.",
        "The sign read 東京駅 and so we knew that we had arrived.",
        "José de la Cruz, Anke van der Berg, Søren Møller, Luís dos Santos, Émile du Pont",
        "Анна Петрова, Иван Соколов, Мария Орлова",
        "import os\nfor el in os.listdir(p):\n    y = {el: est(el, na)}\n    se = y[el]",
        "| id | est | se |\n|---|---|---|\n| 1 | 0.3 | 0.1 |",
        "🎉🎉 👩‍💻 ❤️ " * 30,
        "Menu: crème brûlée, sautéed leeks, jalapeño soup, and tea",
    ],
)
def test_no_alarm(text):
    assert not plainly_not_english(text)
