"""Decides which sentences may say something about the input that its constraints do not.

A sentence of the input section binds the input unless it is seen to do something else: explain,
permit or advise. One that stands elsewhere does not, unless it promises something, or states a
property that the samples have.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from judge.statements.phrases.sentence import ScannedSentence
from judge.statements.prose import opens_line
from judge.statements.vocabulary import CASES, FORMULA, LETTERS, PROMISE

# The words for each property that an input may have, and the kinds of constraint that give it.
PROPERTIES = {
    "tree": (r"trees?|parents?|(?:boss|ancestor|superior|supervisor|manager)(?= of)", ("tree",)),
    "permutation": (r"permutations?|rearrang\w+", ("permutation",)),
    "distinct": (
        r"distinct|different|unique|no two|coincide|(?:at most|exactly|only) once",
        ("distinct", "permutation", "tree", "simple"),
    ),
    "order": (r"sorted|(?:in|de)creasing|(?:a|de)scending|chronological\w*", ("order",)),
    "connected": (
        r"connected(?! by| with| to| comp)|reach\w*|possible to (?:get|travel|go) from|"
        r"(?:from|between) (?:any|every|each)",
        ("connected", "tree"),
    ),
    "simple": (
        r"simple(?=,? (?:\w+ ){0,2}graph)|(?:self-?)?loops?|itself|(?:at most|more than) one"
        r"|same pair"
        r"|multiple (?:edge|road)s|two different",
        ("simple", "tree"),
    ),
    "acyclic": (r"acyclic|cycles?|circular|cyclic", ("acyclic", "tree")),
    "prime": (r"primes?", ("prime",)),
    "even": (r"(?:an|is|are) even", ("even",)),
    "odd": (r"(?:an|is|are) odd", ("odd",)),
    "balanced": (r"(?:regular|correct|balanced|valid) (?:bracket|parenthes)\w*", ("balanced",)),
    "palindrome": (r"palindrom\w+", ("palindrome",)),
    "shape": (
        r"(?:binary|full|complete) trees?|forest|cactus|symmetric|all but (?:one|two)",
        (),
    ),
    "layout": (
        r"bipartite|planar|strongly|convex|polygon|collinear|clockwise order(?!, st)"
        r"|(?:not|never|\w+n't) (?:\w+ )?(?:intersect|overlap|touch|cross)\w*",
        (),
    ),
}
_PROPERTIES = {kind: re.compile(rf"(?i)\b(?:{cue})\b") for kind, (cue, _) in PROPERTIES.items()}

# Words that make a claim wherever they stand: negations, quantities and relations.
CLAIM = re.compile(
    r"(?i)\b(?:no|not|never|none|neither|nor|\w+n't|cannot|except|unless|without|must|at least"
    r"|at most|exactly|once|twice|exceed\w*|than|exist\w*|always|already|same|adds? up|sums?|being"
    r"|first(?= \$\w\$ (?!lines))|divisible|coprime|powers? of"
    r"|multiples? of|divisors?|correct|valid|consistent|leading|differs?|repeat\w*|encoded"
    r"|uniquely|(?:starts?|begins?|ends?) with"
    r"(?=  | [`'\"]| zero| an? (?:\w+ )?(?:letter|digit)))\b"
)
# Words that make one when they are said of the values themselves, and not of what they stand for.
_ATTRIBUTE = re.compile(
    r"(?i)\b(?:even|odd|positive|negative|non-\w+|decimal|binary|less|greater|smaller|larger"
    r"|balanced|regular|image|lost formula|generated|should|previous\w*|pairwise|formats?"
    r"(?= \W))\b|\$-?\d|\b\d"
)
_GLOSS = re.compile(
    r"[—–]| - |\b(?:where|denot\w+|represent\w*|mean(?:s|ing)|indicat\w+|describ\w+|specif\w+"
    r"|defin\w+|correspond\w*|here|(?:which|that) (?:is|are) the|shows?|showing|stand(?:s|ing) for)"
    r"\b|(?<=[$)])[,:]? (?=the |if )|(?<=\$) (?:is|equals)(?: equal to)? (?=the number of)"
)
_EXPLAINS = re.compile(
    r"(?i)\b(?:describ|descript|denot|represent|mean|indicat|correspond|format|follow|specif"
    rf"|stands? for|numbered|numerated|indexed|separat|{CASES})"
    r"|\bdefines|\bshows|^each row contains \w+ integers"
    r"|\$[ij]\$ ?-?th\b.*(?:_\{|\bis the (?!m..im|larg|small|great|least|same|only))"
    r"|_\{.*\$[ij]\$ ?-?th\b"
    rf"|\b(?:lines?|of them|query|input) (?:contains?|consists?)|^(?:if|otherwise)\b"
    rf"|^(?:here,? |the \w+ )?{FORMULA}(?: \([^()]*\))? ?"
    r"(?:[—–:]|(?:is|are|equals) (?:equal to )?the "
    rf"(?!m..im|larg|small|great|least|same|only))|^the \S+ ?-?th\b[^$]*(?:{FORMULA}[^$]*)*\bif\b"
)
_EMPTY = re.compile(
    r"(?i)integer|length|constraint|format|numbered|indexed|guaranteed\W*$|not |leading"
)
_LITERAL = re.compile(r"""['"«]?`['"]?([!-~])['"]?`['"»]?|['"«]([!-~])['"»]""")
_FORM = re.compile(r"""\W{0,3}(?:\d|[-+?]|`\w+`)[$`" ]+(?:[—–:(]|\$?[a-z]\b)""")
_VALUE_MEANS = (
    r"(?i)(?:\w+ )?\W{0,2}-?\d\W{0,3} "
    r"(?:means|represents|denotes|shows|corresponds|indicates|stands for)"
)
_IN_PARTS = r"\b(?:then follows?|followed by)\b"  # an explanation that gives a string a pattern
_QUANTITY = re.compile(
    r"(?i)exactly|at least|at most|exist|always|must|never|once|no two|only when|or both|satisf"
    r"|(?:not|n't) (?:appear|occur)"
)
# "The cells are empty" may be a promise in any words. "The edges are directed" is none.
_PREDICATE = re.compile(
    r"(?i)\b(?:is|are|be) (?!(?:in)?dependent|(?:un|bi)?direct|one-way|two-way|given|listed|writ)"
    r"(?:\S+ ){0,3}\S+$|^(?:all|each|every|any)\b.*\b(?:ha(?:s|ve)|lies?|belongs?|contains?)\b"
)
_PLACED = re.compile(
    r"(?i)\b(?:(?:first|last)(?! line)|starts?|ends?|(?<=\) )being|one|single|diagonal|border\w*)\b"
)

_ADVICE = (
    r"%lld|%I64d|(?:32|64)\$?-bit|fast(?:er)? (?:input|i/?o)|\bhacks?\b|is the \w+ version"
    r"|^(?:the )?input is given .{0,40}format|^(?:please )?(?:see|refer to) "
    r"|^[\w ,]{0,60}\bseparated (?:by|with) (?:\w+ ){0,2}spaces?\W*$|\bpay attention"
    r"|\bno (?:additional |extra |other )?(?:constraints?|limits?|bounds?|restrictions?) on"
    r"|^all (?:\w+ ){1,5}are integers, except"
    r"|\bis not (?:bounded|limited)\b|\bacceptable that|\bisn't necessar"
    r"|^(?!.*\b(?:not?|only|at most)\b)[^,;]* (?:are|is) allowed(?! to)[^,;]*$|^pretests?\b"
    r"|\bsubproblems?\W*$|^subscores?\W*$|points (?:for the correct|will be awarded)"
    r"|for getting \d+ points|^to get \d+ points|\bcin\b|(?:time|memory) limit"
    r"|^(?:there are no|the \w+ (?:contains no|(?:doesn't|does not) contain(?: any)?)) other "
    r"(?:characters|symbols)(?: in the (?:input data|\w+))?\W*$"
    r"|not separated (?:by|with)|shown (?:on|in) the (?:picture|figure)"
)
_NUMBERING = re.compile(
    r"(?i)(?!.*(?:so that|such|guarant|(?:in|de)creasing|[<>]))"
    r"(?:(?:you (?:can|may) )?(?:consider|assume)[\w ]{0,60}|[\w ]{0,30}\b(?:are|is) )"
    r"(?:numbered|numerated|indexed)\b"
)
_THEOREM = re.compile(
    r"(?i)\bbe (?:easily )?(?:prove[dn]|shown)|\bcan (?:easily )?(?:prove|show)\b"
    r"|\bunder (?:\w+ ){0,2}(?:constraints|limit)|\bconstraints guarantee"
    r"|\bif\b.{0,50}\b(?:solution|answer)\b.{0,20}\b(?:there (?:also )?(?:is|exists)|can always)"
    r"|\btest ?cases (?:\w+ ){0,3}are (?:pairwise )?(?:different|distinct)\W*$"
    r"|guaranteed that if\b[^,]{0,70} exists, then there also exists"
    r"|not divisible by \$998244353|\bfor any possible input|^in the \w+ (?:sample|example)\b"
    r"|\b(?:within|given|under) (?:the )?(?:given )?(?:constraints|restrictions)\b(?!,? and)"
)
_PERMISSION = (
    r"^(?!.*\b(?:but|only|however|no|not|at most|at least|exactly|assume|either|each|every|all)\b)"
    r"(?!.*first \$)[^(—]*\b(?:may|can(?!'t)|might|could|possible that)\b"
    r"(?! be (?!equal|repeat|duplic|plac|locat|connect|replac|us)\w+ed\b| always| reach| get"
    r"| travel"
    r"| go | move| contain (?:the )?(?:\w+ ){0,3}(?:letters|characters|digits))"
    r"|^[^,;(]*\b(?:not necessar|not guaranteed|not required|(?:not|n't) have to)[^;]*$"
)
_HARMLESS = re.compile(f"(?i){_ADVICE}|{_PERMISSION}")

# A sentence of the legend may define a word, set the task, or tell what happens in the story.
_DEFINES = re.compile(
    r"(?i)\b(?:call\w*|said to|we say|recall|remind|defin\w+|denot\w+|considered|example|iff?"
    r"|means?)\b|^\W*(?:\\d?dagger|let\b)|^an? (?:[^ ,]+ ){1,7}is\b|\?$|^"
    r"(?:the \w+ of an? |\w+ is an? )"
)
_TASK = re.compile(
    r"(?i)\b(?:find|count|print|output|determine|calculate|compute|task|how many|whether|wants?"
    r"|choose|select|make|construct|operations?|moves?|must|should|ha(?:ve|s) to|needs?|will|would"
    r"|so that|such (?:a way )?that|following|help|asks?|decided?|going to)\b"
)
_GIVEN = re.compile(
    r"(?i)^(?:you(?: are|'re|'ve been| have been) given|given|you(?: have|'ve got))\b(?! to)"
    r"|\b(?:is|'s) known|\bknows? that|^(?:note that |also,? )?all\b"
)
_KNOWN = re.compile(
    r"(?i)(?:(?:is|'s) (?:also )?known|knows? for sure)\b.*"
    r"\b(?:no|none|never|at least|at most|exactly(?! \$)|exists?|always|(?:any|each) other)\b"
    r"|\b(?:exactly|only) one of (?:the|these|them)\b.{0,40}\bdiffers?\b"
)
# In a story, "different shops" says nothing of the numbers.
_ALL_DIFFER = re.compile(
    r"(?i)\b(?:are|is|all|pairwise|have|has)(?: all| pairwise| an?)? (?:distinct|different|unique)"
    r"|(?:distinct|different|unique) (?:\S+ )?(?:integers|numbers|values|points)|no two|once"
)
_ASSUMED = re.compile(
    r"(?i)\b(?:exist\w*|unique\w*|exactly|at (?:least|most)|no two|always|valid|correct|possible"
    r"|distinct|answer|solution|input|tests?|fits?|exceed\w*|connected|reach\w*|sorted)\b"
)
_ASKED = re.compile(r"(?i)^(?!.*guaranteed(?! to)).*\b(?:if|whether) [^,]*\bguaranteed to")
_MOST_PER_PROPERTY = 2


def is_harmless(text: str, is_constraint: bool = False) -> bool:
    """Among constraints, "the moves can sort it" promises where "it can be empty" permits."""
    if is_constraint and re.search(r"\bcan (?!be\b|contain|have|easily|prove|show)", text):
        return False
    if _NUMBERING.match(text):
        return True
    return bool(_THEOREM.search(text) or (_HARMLESS.search(text) and not PROMISE.search(text)))


def is_promise(text: str) -> bool:
    """For a sentence outside the input section. What may be assumed is often the story's rules."""
    promise = PROMISE.search(text)
    if not promise or _THEOREM.search(text) or _ASKED.search(text):
        return False
    return "assume" not in promise[0].lower() or bool(_ASSUMED.search(text, promise.end()))


def is_of_a_sample(note: str) -> bool:
    """Whether a sentence of the notes tells what is bound to happen in the sample before it."""
    is_outcome = re.match(r"In this (?:case|example|sample)\b.*\bguaranteed to (?!be|have)", note)
    return bool(is_outcome) and not _ASSUMED.search(note)


def gives(text: str) -> bool:
    """Whether a sentence of the legend says what the input is."""
    return bool(re.match(r"(?i)(?:you(?: are|'re) given|given)\b", text))


def properties(text: str, kinds: Collection[str]) -> list[str]:
    """Those that the text speaks of, and that these kinds of constraint do not give."""
    return [
        kind
        for kind, (_, keeping) in PROPERTIES.items()
        if _PROPERTIES[kind].search(text) and not set(keeping).intersection(kinds)
    ]


def without_properties(text: str) -> str:
    for cue in _PROPERTIES.values():
        text = cue.sub(" ", text)
    return text


def says_no_more(sentence: ScannedSentence, in_format: bool, letters: str) -> bool:
    """Whether it claims nothing beyond its facts and the properties of `spoken_of`.

    One that is `in_format` may also explain the values, and each of the strings' `letters`.
    """
    text, rest = sentence.text, sentence.rest
    if sentence.failed:
        return False
    is_form = in_format and bool(_FORM.match(text))
    explains = in_format and (sentence.brings_names or opens_line(text) or _EXPLAINS.search(text))
    if not sentence.unknown:
        return bool(
            sentence.facts
            or sentence.defines
            or explains
            or _EMPTY.search(text)
            or text.startswith("($")
        )
    head, meaning, more = _parts(sentence)
    quoted = {"".join(found) for found in _LITERAL.findall(text)}
    quoted -= {field.base for field in sentence.names.uses}
    if not sentence.names.strings:
        quoted = {each for each in quoted if not each.isalpha()}
    # The words that are left may only say what its facts are about.
    is_short = len(sentence.unknown) < 5 and not re.search(r"\b(?:and|or|if)\b.*\w", rest)
    is_short &= not any(re.search("(?:ed|ing)$", word) for word in sentence.unknown)
    is_said = bool(sentence.facts) and is_short and not (_claims(rest) or quoted - set(letters))
    is_said &= "distinct" not in properties(rest, ())
    is_plain = len(sentence.unknown) == 1 and not properties(rest, ())
    if PROMISE.search(text) or not in_format or (is_said and is_plain):
        return is_said
    if is_form or re.match(r"(?i)(?:note that )?(?:if|otherwise)", text):
        return not _QUANTITY.search(rest if not is_form else head + more)
    if (quoted or sentence.names.strings & {*sentence.about}) and re.search(
        _IN_PARTS, meaning + more
    ):
        return False
    if quoted and quoted <= set(letters) and not _PLACED.search(rest):  # "`.` if it has no wall"
        return not _QUANTITY.search(rest)
    spelled = (
        head if sentence.brings_names and not sentence.names.strings & {*sentence.about} else rest
    )
    if _LITERAL.search(spelled) and quoted - set(letters) and not re.search("separat", rest):
        return False
    if not sentence.brings_names and re.match(_VALUE_MEANS, text):
        return not _QUANTITY.search(rest)
    if not explains:
        is_named = not sentence.facts and re.search(FORMULA, text)
        return not (is_named or _claims(rest) or _PREDICATE.search(rest) or properties(rest, ()))
    return not (
        CLAIM.search(more)
        or _claims(head)
        or re.search(r"(?i)no two|being(?! \w+ed\b(?! \w+ \W))|\[image|\[lost", meaning)
    )


def _claims(words: str) -> bool:
    words = re.sub(rf"(?i)\d\$? ?-?(?:st|nd|rd|th)\b|\d\$? (?:lines|{LETTERS})", "", words)
    return bool(CLAIM.search(words) or _ATTRIBUTE.search(words))


def spoken_of(sentence: ScannedSentence) -> str:
    """The words of an explanation that may name a property. A size has none of its subject's."""
    head, meaning, more = _parts(sentence)
    is_measure = re.match(
        r"(?i)\W*(?:\w+ ){0,4}(?:number|amount|length|size|cost|weight|height)s? ", meaning
    )
    has_list = any(map(sentence.names.is_list, sentence.about))
    return f"{head} {meaning if has_list and not is_measure else ''} {more}"


def _parts(sentence: ScannedSentence) -> tuple[str, str, str]:
    """The words that were not read: about the values, about what they stand for, and any more."""
    rest = sentence.rest
    if not (gloss := _GLOSS.search(sentence.text)):
        return rest, "", ""
    more = re.compile(
        r"[,;(] ?(?:and |but )?(?:no|none|all|each|which|they|it|so|the last|given)\b"
    )
    clause = more.search(sentence.text, gloss.end())
    end = clause.start() if clause else len(rest)
    return rest[: gloss.start()], rest[gloss.end() : end], rest[end:]


def legend_claims(legend: Sequence[str], kinds: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """Each sentence that may state something of the input, with the properties that it names."""
    seen: list[str] = []
    in_task = False
    for sentence in legend:
        is_given = _GIVEN.search(sentence)
        stated = re.split(
            r"(?i)[,;]? (?:and )?(?:find|determine|count)\b|[,;] you| \(an? ", sentence
        )[0]
        is_task = bool(_TASK.search(stated)) and not (is_given and "given" in is_given[0].lower())
        if not (
            is_task or _DEFINES.search(stated) or PROMISE.search(stated) or is_harmless(stated)
        ):
            named = properties(stated, kinds) if is_given or not in_task else []
            named = [kind for kind in named if kind != "distinct" or _ALL_DIFFER.search(stated)]
            named = [kind for kind in named if seen.count(kind) < _MOST_PER_PROPERTY]
            seen += named
            if named or _KNOWN.search(stated):
                yield sentence, named
        in_task |= bool(re.search(r"(?i)following|:$|\boperation", sentence))
