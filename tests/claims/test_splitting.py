import pytest


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        ("The K2 weighs 15 kg and costs $1,450.", ["The K2 weighs 15 kg.", "The K2 costs $1,450."]),
        (
            "The mill was built in 1902 and sold in 1950.",
            ["The mill was built in 1902.", "The mill was sold in 1950."],
        ),
        (
            "Prices rose in March, but wages fell in April.",
            ["Prices rose in March.", "Wages fell in April."],
        ),
        (
            "Adults pay £5; children travel free of charge.",
            ["Adults pay £5.", "Children travel free of charge."],
        ),
        (
            "Ann Miller, who was born in Leeds, runs the bakery.",
            ["Ann Miller was born in Leeds.", "Ann Miller runs the bakery."],
        ),
        (
            "Canberra, the capital of Australia, has 450,000 residents.",
            ["Canberra is the capital of Australia.", "Canberra has 450,000 residents."],
        ),
        (
            "The shop sells bikes, scooters and helmets.",
            ["The shop sells bikes.", "The shop sells scooters.", "The shop sells helmets."],
        ),
        (
            "Ann Miller is a French poet and painter.",
            ["Ann Miller is a French poet.", "Ann Miller is a French painter."],
        ),
        (
            "The mayor said that tolls rose in May and traffic fell in June.",
            ["The mayor said that tolls rose in May.", "The mayor said that traffic fell in June."],
        ),
        (
            "Tom Baker was born in Leeds, and he studied in York.",
            ["Tom Baker was born in Leeds.", "Tom Baker studied in York."],
        ),
    ],
)
def test_parts(claims, sentence, parts):
    assert claims(sentence) == parts


@pytest.mark.parametrize(
    "sentence",
    [
        "The shop does not sell bikes, scooters and helmets.",
        "Nobody climbed the tower and rang the bell.",
        "Members pay a fee or work a shift.",
        "If the box is sealed, the shop refunds the price and pays the postage.",
        "The ferry runs between Leeds and York.",
        "The K2 is heavier than the K1 and the K3.",
        "The firm employs 500 people in France, Spain and Italy.",
        "The flag is red, white and blue.",
        "Bronze consists of copper, tin and zinc.",
        "Ann Miller wrote and directed the film.",
        "The firm bought a farm and sold it in 1990.",
        "The team played in Trinidad and Tobago.",
        "The mayor denied that the bridge opened in May and closed in June.",
        'The mayor said "the bridge opened in May and it closed in June".',
        "The workers who joined in May got a bonus.",
    ],
)
def test_sentences_that_stay_whole(claims, sentence):
    assert claims(sentence) == [sentence]


def test_who_said_it_is_never_dropped(claims):
    assert all("said" in claim for claim in claims("The mayor said the bridge was safe, and the tolls would fall."))
    assert all("According" in claim for claim in claims("According to the mayor, tolls rose and traffic fell."))


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Marie Curie was a physicist. She died in 1934.", "Marie Curie died in 1934."),
        ("Tom Baker is a miller. His mill opened in 1990.", "Tom Baker's mill opened in 1990."),
        ("The tower is made of granite. It has 142 steps.", "The tower has 142 steps."),
        ("Puffins are seabirds. They nest in burrows.", "Puffins nest in burrows."),
        ("Kestrel is a company in Leeds. The company opened in 1990.", "Kestrel opened in 1990."),
        ("Tom Baker is a miller. His mother was a nurse. He retired in 1990.", "Tom Baker retired in 1990."),
        ("Neptune is a planet. Galileo saw it in 1612.", "Galileo saw Neptune in 1612."),
        ("Neptune is a planet. Like Uranus, it has rings.", "Like Uranus, Neptune has rings."),
        ("Tourists visit the Great Barrier Reef. The reef is dying.", "The Great Barrier Reef is dying."),
        ("Kestrel: a maker of bikes. It opened in 1990.", "Kestrel opened in 1990."),
        ("The mill burned in 1950. The bakery opened that year.", "The bakery opened in 1950."),
        ("The mill burned in 1950. The bakery opened the following year.", "The bakery opened in 1951."),
        # A wrong antecedent is worse than none.
        ("The mill ran from 1902 to 1950. The bakery opened that year.", "The bakery opened that year."),
        ("The tower is old. Its bell is cracked. It was built in 1902.", "It was built in 1902."),
        ("Tom Baker is a miller. She wrote that Baker had left.", "She wrote that Baker had left."),
        (
            'Marie Curie was a physicist. She taught. "A genius," said Ann Miller. In 1903 she won a prize.',
            "In 1903 she won a prize.",
        ),
        ("Tom Baker met John Smith in 1990. He was a miller.", "He was a miller."),
        ("Tom Baker hired a lawyer. He was 40 years old.", "He was 40 years old."),
        ("The company released a new phone. It weighs 200 g.", "It weighs 200 g."),
        ("The tower is made of granite. It is illegal to climb the walls.", "It is illegal to climb the walls."),
        ("Tom Baker is a miller.\n\n# The bakery\n\nHe retired in 1990.", "He retired in 1990."),
    ],
)
def test_references(claims, text, last):
    assert claims(text)[-1] == last


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Can I return the bike?", "Yes, 30 days", ["You can return the bike: 30 days."]),
        ("Can I bring my dog?", "Yes, but only on a lead.", ["You can bring your dog, but only on a lead."]),
        ("Does the ferry run in winter?", "No.", ["The ferry does not run in winter."]),
        ("Is the museum free?", "No, it isn't.", ["The museum is not free."]),
        ("Is the limit 30 days?", "No, 14 days.", ["The limit is not 30 days, but 14 days."]),
        (
            "Is the shop open on Sundays?",
            "Yes, it opens at nine.",
            ["The shop is open on Sundays.", "The shop opens at nine."],
        ),
        ("Can I get a refund?", "Yes, you get one if the box is sealed.", ["You get one if the box is sealed."]),
        ("What is the capital of France?", "Paris", ["The capital of France is Paris."]),
        ("When was the bridge built?", "In 1932.", ["The bridge was built in 1932."]),
        ("Where was Marie Curie born?", "Warsaw", ["Marie Curie was born in Warsaw."]),
        ("Who wrote Hamlet?", "Shakespeare", ["Shakespeare wrote Hamlet."]),
        ("How many steps does the tower have?", "142", ["The tower has 142 steps."]),
        ("When was the bridge built?", "I don't know.", []),
        ("Do I pay if I'm late?", "Generally not.", ["You do not pay if you're late."]),
        ("Does the ferry carry cars?", "Only on Sundays.", ["The ferry carries cars only on Sundays."]),
        ("Can I bring my dog?", "It depends.", []),
        ("Is anything charged on Sundays?", "Yes.", ["Something is charged on Sundays."]),
        ("Can `tideway` run offline?", "Yes.", ["Tideway can run offline."]),
        ("What is the default port?", "It's 8080.", ["The default port is 8080."]),
        ("Is HTTP/2 enabled?", "No.", ["HTTP/2 is not enabled."]),
        (
            "What does NO_PROXY do?",
            "NO_PROXY disables the proxy. It accepts a list.",
            ["NO_PROXY disables the proxy.", "NO_PROXY accepts a list."],
        ),
        (None, "Is the museum free? Yes.", ["The museum is free."]),
    ],
)
def test_bare_answers(claims, question, answer, expected):
    assert claims(answer, question) == expected
