"""The English words that statements use, sorted by what they can say about an input."""

import re

_NUMBERS: tuple[str, ...] = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
_NUMBERS += ("eleven", "twelve")
NUMBERS = {word: str(value) for value, word in enumerate(_NUMBERS)}
FORMULA = r"\$[^$]+\$"
_DIGITS = r"(?:(?<= )-)?\d{1,30}(?:[, ]\d{3}){0,9}+(?![\w^]|\.\d)"
VALUE = rf"(?:{FORMULA}|{_DIGITS}|(?:{'|'.join(NUMBERS)})\b)"
GROUP = rf"{FORMULA}(?:(?:,? and|,) {FORMULA}){{0,9}}+"
ADJECTIVES = (
    r"(?:(?:space[- ]separated|non-? ?negative|positive|pairwise|distinct|different|unique|integer"
    r"|lower-? ?case|upper-? ?case|small|capital|latin|english|binary|decimal|non-?empty|more|real"
    r"|natural|strictly|increasing|non-?zero|even|odd|prime|and|or),? ){0,6}"
)
LETTERS = r"(?:characters?|letters?|symbols?|digits?|chars)\b"
CASES = r"(?:test ?-?cases?|tests?|cases?|data ?sets?|sets? of (?:input|test)(?: data)?)\b"
AT_MOST = (
    r"(?:(?:(?:does|do|will|should|must|can|did) ?n[o']t|won't|not|never) exceed(?:s|ing)?"
    r"|(?:is |are |will (?:be )?)?(?:at most|up to|bounded by"
    r"|not? (?:be )?(?:more|greater|longer|larger|bigger) than"
    r"|(?:less|smaller)(?: than)? or equal(?: to| than)?|equal(?: to)? or less than))"
)
_OR_MORE = r"(?:greater|more)(?: than)? or equal(?: to| than)?"
RANGE = (
    r"(?:(?:between |from |in the range (?:from )?|(?<=length ))"
    rf"(?P<low>{VALUE}) (?:and|to|through) (?P<high>{VALUE})"
    rf"|(?:at least|not? (?:less|fewer|smaller) than|{_OR_MORE}"
    rf"|(?P<strict>more|greater) than(?= {VALUE},? (?:and|but) {AT_MOST})) (?P<least>{VALUE})"
    rf"(?:,? (?:and|but) {AT_MOST} (?P<also>{VALUE}))?|{AT_MOST} (?P<most>{VALUE})"
    rf"|(?:strictly )?(?:less|smaller) than (?P<below>{VALUE}))"
)
AMOUNT = rf"(?:{RANGE}|(?:exactly |equal to )?(?P<exact>{VALUE}))"

# These say nothing by themselves. No negation, condition or quantity may be among them.
FILLERS = frozenset(
    re.findall(
        r"\S+",
        """a an the is are be will it it's its that this these those they them their and also all
        each every any both of in on for as to with by given input inputs guaranteed guarantee you
        can may assume we note here there where which such satisfy satisfies satisfying holds hold
        following additional additionally constraint constraints condition conditions value values
        integer integers number numbers string strings element elements array sequence consist
        consists consisting contain contains containing composed made up formed only solely
        inclusive inclusively respectively character characters letter letters either form forms
        graph edges roads vertices undirected have has data line lines test case furthermore
        moreover always provided pair pairs triples points squares cells notice please i.e
        entirely itself english latin written whose word's string's word words true namely met
        one-based file particular formally satisfied lie lies guarantees numerical coordinates
        besides below above real range belong belongs""",
    )
)
# With one of these, a formula or phrase may not hold for every value.
CONDITIONS = re.compile(
    r"\b(?:if|unless|except|not?|or|otherwise|when|whenever|means?|meaning|denot\w+|indicat\w+"
    r"|exists?|some|least|possib\w+|might|type|kind|neither|never|worth|scoring|awarded)\b|n't",
    re.IGNORECASE,
)
PROMISE = re.compile(
    r"(?<!not )(?<!whether it is )(?<!\bif it is )\bguaranteed\b"
    r"|\b(?:we|input|data|tests?|jury|will) guarantees?\b"
    r"|\bguarantees,? that"
    r"|\b(?:may|can|should|safe to) (?:\w+ ){0,2}assume|\b(?:ensure[sd]|assured)\b"
    r"|\b(?:tests?|inputs?|data|cases) (?:is|are|will be) (?:\w+ ){0,2}(?:such|so) (?:that|a way)"
    r"|\bin (?:all|every|each|the) (?:of the )?(?:given )?(?:tests|inputs)\b"
    r"|\badditionally\b[^.]{0,60}\bconstraints? (?:is|are) (?:satisfied|met)"
    r"|(?<!no )additional constraint|гарантир|保证|保證|保証|보장",
    re.IGNORECASE,
)


def shown(sentence: str) -> str:
    """As a person would type it."""
    text = re.sub(r"_\{(\w)\}", r"_\1", sentence.replace("$", "")).replace("@", "_")
    return re.sub(r"\^\((\w+)\)", r"^\1", text)
