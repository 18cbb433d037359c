"""Translates a statement's formulas into constraints. What it is unsure of, it refuses."""

import re
from itertools import pairwise, product

from judge.statements import tex
from judge.statements.chains import Comparisons, chains, runs_as_names
from judge.statements.input_format import Field
from judge.statements.names import Names, Untranslatable, joined

_ORDERS = {"<": "increasing", "<=": "sorted", ">": "decreasing", ">=": "reversed"}
_TOKEN = re.compile(rf"\|[^|]+\||{tex.NAME}|\d+(?:\.\d+)?(?:e\d+)?|\S")
_SUM = re.compile(r"∑(?:_\{([^{}]*)\})?(?:\^(\([^()]*\)|\w))? ?(.+)")
_ADDED_RUN = re.compile(
    r"(?P<bar>\|?)(?P<base>[A-Za-z]+)_\{(?P<first>\d)\}\1"
    r"(?: ?\+ ?\1\2_\{\d\}\1)* ?\+ ?\.\.\. ?\+? ?"
    r"\1\2_\{(?P<last>[^{}]+)\}\1"
)
_MOST_COPIES = 40
MOST_DIGITS = 100  # the language has no longer numbers, and shorter ones are valid too


def alphabet(letters: str) -> str:
    return re.sub(r"([-\\\]^,|])", r"\\\1", "".join(dict.fromkeys(letters)))


class Translator:
    """Reads formulas as they are meant in one sentence."""

    def __init__(self, names: Names, sentence: int | None, neighbours: bool) -> None:
        """`neighbours`: the sentence speaks of a_{i+1}, so that a whole range is one shorter."""
        self.names, self.sentence, self.neighbours = names, sentence, neighbours

    def mentioned(self, formula: str) -> list[Field]:
        """The fields of a formula that is only a list of names."""
        text = runs_as_names(formula).strip()
        if re.fullmatch(r"\([^()]*\)|\{.*\}", text):
            text = text[1:-1]
        fields = []
        for word in re.findall(r"(?:[^\s,{]|\{[^{}]*\})+", text):
            named = re.fullmatch(tex.NAME, word)
            if not named or not (found := self.names.find(named[1], named[2] or "", self.sentence)):
                raise Untranslatable
            fields += found
        return list(dict.fromkeys(fields))

    def constraints(self, formula: str) -> list[str]:
        return [line for chain in chains(formula) for line in self.chain(chain)]

    def chain(self, chain: Comparisons) -> list[str]:
        tiers, relations = chain
        if not relations or not all(all(tier) for tier in tiers):
            raise Untranslatable
        if self.is_whole_range(chain):
            return []
        if len(relations) == 1 and relations[0] in "=∈" and tiers[0][0] in ("i", "j"):
            ends = re.findall(r"[\w+-]+", ",".join(tiers[1]).replace(" ", ""))
            if ends and self.is_whole_range(
                Comparisons([ends[:1], tiers[0], ends[-1:]], ["<=", "<="])
            ):
                return []
        if relations == ["="] and (signed := re.fullmatch(r"(?:\\pm|±) ?(\d+)", tiers[1][0])):
            return self._membership(", ".join(tiers[0]), f"-{signed[1]},{signed[1]}")
        if relations == ["∈"] or (relations == ["="] and len(tiers[1]) > 1 == len(tiers[0])):
            return self._membership(", ".join(tiers[0]), ",".join(tiers[1]))
        is_tuple = relations == ["="] and re.fullmatch(r"[(\[]?\w+_\{i\}[)\]]?", tiers[1][0])
        is_tuple = is_tuple and re.fullmatch("[A-Za-z]+", tiers[0][0])
        if is_tuple and self.mentioned(tiers[0][0]) == self.mentioned(tiers[1][0]):
            return []  # A = (A_1, ..., A_N)
        is_pair = relations == ["!="] and len(tiers[0]) == len(tiers[1]) == 1
        if is_pair and (unlike := self._unlike(tiers[0][0], tiers[1][0])):
            return unlike
        if "!=" in relations[1:-1]:  # 1 <= u != v <= n bounds both
            at = relations.index("!=", 1)
            joint = [*tiers[:at], tiers[at] + tiers[at + 1], *tiers[at + 2 :]]
            bounds = self.chain(Comparisons(joint, relations[:at] + relations[at + 1 :]))
            return bounds + self.chain(Comparisons(tiers[at : at + 2], ["!="]))
        if letters := self._digits(chain):
            return letters
        chain, lines = self._without_order(chain)
        return [*self._comparisons(chain), *lines] if chain.relations else lines

    def _digits(self, chain: Comparisons) -> list[str]:
        """`1 <= s_i <= 9` of a string's letters."""
        found = re.fullmatch(r"(\d)<=(\w+_\{[^<]*\})<=(\d)", chain.text.replace(" ", ""))
        if not found or not (fields := self.fields(found[2])):
            return []
        if not self.names.strings.issuperset(fields) or not self.is_letter(found[2], fields):
            return []
        return [f"{self.names.of[f]} in [{found[1]}-{found[3]}]" for f in self.mentioned(found[2])]

    def about_elements(self, formula: str) -> str:
        """A rule about single elements or neighbours, which the language reads as it stands."""
        if (
            not re.search(r"\{[^{}]*i|(?<!\{)\b[ijk]\b", formula) and "{j" in formula
        ):  # the language's first index is i
            formula = re.sub(r"(?<=\{)j(?=[-+}])", "i", formula)
        if "_" not in formula or re.search(
            r"[^\w <>=!|{}(),^*/+@-]|\w\{", formula.replace("_{", "_")
        ):
            raise Untranslatable
        return re.sub(r"\|([^|]*[-+][^|]*)\|", r"abs(\1)", self._renamed(formula))

    def index_range(self, formula: str) -> str:
        if not re.search(r"(?<![\w{])[ij]\b", formula) or re.search(r"[^\w <>=!,+-]", formula):
            raise Untranslatable
        return self._renamed(formula)

    def _renamed(self, formula: str) -> str:
        def renamed(name: re.Match[str]) -> str:
            if name[0] in ("i", "j", "min", "max") and not self._is_input_name(name[0]):
                return name[0]
            base, sub = name[1], name[2] or ""
            fields = self.names.find(base, sub, self.sentence)
            if len(fields) == 1 and sub and fields[0].sub == sub:  # x_1, a name of its own
                return self.names.of[fields[0]]
            fields = self.names.find(base, "i" if sub else "", self.sentence)
            if len(fields) != 1 or fields[0].sub:
                raise Untranslatable
            if set(starts := fields[0].starts) - {"1"}:  # the language numbers from 1
                if len(starts) > 1 or re.search(r"\b[ij]\b", sub):
                    raise Untranslatable
                sub = sub and tex.shifted(sub, 1 - int(starts[0]))
            sub = ",".join(sub) if re.fullmatch("[ij]{2}", sub) else sub
            sub = re.sub(r"@(\w+)", r"_{\1}", sub)
            indexes = f"_{{{self._renamed(sub)}}}" if sub else ""
            return self.names.of[fields[0]] + indexes

        text = re.sub(tex.NAME, renamed, formula).replace(" ", "")
        return re.sub(tex.RELATION, r" \g<0> ", re.sub(r"\^\((\d+)\)", r"^\1", text))

    def one_of(self, fields: list[Field], members: list[str], is_letter: bool) -> list[str]:
        """`is_letter`: the members are what each letter of a string may be."""
        members = [m if len(m) == 1 else m.strip("`'\"$ ") for m in members]
        if not fields or not all(re.fullmatch(r"[!-+\--z|~]+", member) for member in members):
            raise Untranslatable
        lines = []
        for field in fields:
            name = self.names.of[field]
            if (is_letter or field.length) and all(len(member) == 1 for member in members):
                self.names.strings.add(field)
                lines.append(f"{name} in [{alphabet(''.join(members))}]")
            elif any(re.search(r"\.\.\.", member) for member in members):
                raise Untranslatable
            else:
                self.names.strings.discard(field)
                lines.append(f"{name} in {{{', '.join(members)}}}")
        return lines

    def distinct(self, fields: list[Field], as_rows: bool) -> list[str]:
        depths = {len(self.names.uses[field].counts) for field in fields}
        if (
            depths == {0}
            and len(fields) > 1
            and not (as_rows and len({f.base for f in fields}) > 1)
        ):
            return [f"distinct({', '.join(self.names.of[field] for field in fields)})"]
        if depths != {1} or (len(fields) > 1 and not as_rows):
            raise Untranslatable
        return [f"distinct({', '.join(self.names.of[field] for field in fields)})"]

    def summed(self, term: str, overall: bool) -> str:
        """`overall`: over all test cases, or else over the list that the term is in."""
        (text, *more), fields = self.values(term), self.fields(term)
        depth = max((len(self.names.uses[field].counts) for field in fields), default=0)
        in_cases = any(repeat.cases for f in fields for repeat in self.names.uses[f].around)
        if more or not (depth or in_cases):
            raise Untranslatable
        whole_file = depth > 1 or (depth and in_cases and overall)
        return f"{'total' if whole_file else 'sum'}({text})"

    def values(self, formula: str) -> list[str]:
        """A formula in the language; several, where a name stands for several."""
        return [self._written(formula, picked) for picked in self._picks([formula])]

    def fields(self, formula: str) -> list[Field]:
        return [field for fields in self._meanings([formula]).values() for field in fields]

    def _meanings(self, operands: list[str]) -> dict[str, list[Field]]:
        names = re.finditer(tex.NAME, re.sub(r"∑_\{[^{}]*\}(\^\S+)?", "", " ".join(operands)))
        found = {n[0]: self.names.find(n[1], n[2] or "", self.sentence) for n in names}
        return {name: fields for name, fields in found.items() if fields}

    def _picks(self, operands: list[str]) -> list[dict[str, Field]]:
        meanings, picks = self._meanings(operands), []
        for number, fields in enumerate(product(*meanings.values())):
            if number > 50 * _MOST_COPIES:
                raise Untranslatable
            pick = dict(zip(meanings, fields))
            if len({pick[name].sub for name in pick if len(meanings[name]) > 1}) <= 1:
                picks.append(pick)
        if not 0 < len(picks) <= _MOST_COPIES:
            raise Untranslatable
        return picks

    def _written(self, formula: str, picked: dict[str, Field]) -> str:
        if run := _ADDED_RUN.fullmatch(formula):
            whole = Comparisons([[run["first"]], ["i"], [run["last"]]], ["<=", "<="])
            if not self.is_whole_range(whole):
                raise Untranslatable
            return self.summed(f"{run['bar']}{run['base']}_{{i}}{run['bar']}", overall=False)
        power = re.fullmatch(r"10\^\(?(?:(\d{3,})|10\^\(?[3-9]\)?)\)?", formula)
        if power and (not power[1] or int(power[1]) > MOST_DIGITS):
            return f"10^{MOST_DIGITS}"
        if total := _SUM.fullmatch(formula):
            return self._sigma(*total.groups(""))
        words = []
        for token in _TOKEN.finditer(formula):
            word = token[0]
            if word in picked:
                if picked[word] in self.names.strings:
                    raise Untranslatable
                words.append(self.names.of[picked[word]])
            elif word[0] == "|" and len(word) > 1:
                string = picked.get(word[1:-1].strip())
                if string and string in self.names.strings:
                    words.append(f"len({self.names.of[string]})")
                else:
                    words.append(f"abs({self._written(word[1:-1], picked)})")
            elif token[1]:
                words.append(self._other_name(word, picked))
            elif word[0].isdigit() or word in "+-*/%^(),{}":
                words.append({"{": "(", "}": ")"}.get(word, word))
            else:
                raise Untranslatable
        return joined(words)

    def _sigma(self, below: str, above: str, term: str) -> str:
        """A sum over the whole of one list, or over all cases."""
        if re.search(r"[-+]", re.sub(r"\([^()]*\)", "", term)):
            raise Untranslatable
        if below or above:
            if whole := re.fullmatch(r"(\d)<=(\w)<=(.+)", below):
                below, above = f"{whole[2]}={whole[1]}", whole[3]
            index, _, start = below.partition("=")
            limits = Comparisons([[start], [index], [above.strip("()")]], ["<=", "<="])
            is_grid = any(len(self.names.uses[field].counts) > 1 for field in self.fields(term))
            if is_grid or not self.is_whole_range(limits):
                raise Untranslatable
        return self.summed(term, overall=not below)

    def _other_name(self, word: str, picked: dict[str, Field]) -> str:
        """An index, a function or a product."""
        for name, field in picked.items():
            indexes = re.findall("[a-z]", name.partition("_")[2])
            if word in indexes and len(indexes) == len(self.names.uses[field].counts) < 3:
                at = indexes.index(word)
                start = field.starts[at] if len(field.starts) == len(indexes) else "1"
                index = tex.shifted("ij"[at], int(start) - 1)
                if self.names.find("ij"[at]):
                    raise Untranslatable
                return index if start == "1" else f"({index})"
        if word in ("min", "max", "floor", "ceil", "abs", "gcd"):
            return word
        return self.names.product(word)

    def _comparisons(self, chain: Comparisons) -> list[str]:
        tiers, relations = chain
        if "∈" in relations:
            raise Untranslatable
        # `a_i < b_j` is about every pair, where the language would compare row by row.
        for left, right in pairwise(tiers):
            for pair in product(left, right):
                subs = {name.partition("_")[2] for name in self._lists(list(pair))}
                indexes = (re.findall("[ijk]", sub) or re.findall(r"\w", sub) for sub in subs)
                meant = self._lists(list(pair)).values()
                if all(len(fields) == 1 and fields[0].sub for fields in meant):
                    indexes = (re.findall("[ijk]", sub) for sub in subs)  # the columns h_1, h_2
                if len({index[0] for index in indexes if index}) > 1:
                    raise Untranslatable
                fields = [tuple(f) for f in self._lists(list(pair)).values()]
                if len(set(fields)) < len(fields):
                    raise Untranslatable
        operands = [operand for tier in tiers for operand in tier]
        is_named = self._meanings(operands) or self.names.defined.keys() & operands
        if not is_named and not re.search(r"[A-Za-z]{2}|\.\.\.", "".join(operands)):
            raise Untranslatable
        lines = []
        for picked in self._picks(operands):
            written = [", ".join(self._written(o, picked) for o in tier) for tier in tiers]
            signs = ["==" if relation == "=" else relation for relation in relations]
            lines.append(written[0] + "".join(f" {s} {w}" for s, w in zip(signs, written[1:])))
        return lines

    def _lists(self, operands: list[str]) -> dict[str, list[Field]]:
        return {
            name: fields
            for name, fields in self._meanings(operands).items()
            if len(fields) > 1 or self.names.is_list(fields[0])
        }

    def is_whole_range(self, chain: Comparisons) -> bool:
        """Whether it only says "for each": `1 <= i <= n`, `i != j`."""
        tiers, relations = chain
        if not relations:
            return False
        middle = tiers if len(tiers) == 2 else tiers[1:-1]
        for word in (operand for tier in middle for operand in tier):
            if not re.fullmatch(r"[a-z](_\{\d\})?", word) or self._is_input_name(word[0]):
                return False
        if len(tiers) == 2:
            return relations == ["!="]
        low, high = tiers[0][0], tiers[-1][0].replace(" ", "")
        high = tex.shifted(high, -1) if relations[-1] == "<" else high
        if not low.isdecimal() or not set(relations) <= {"<", "<="}:
            return False
        count = re.sub(r"_\{[a-z]\}|\*", "", tex.shifted(high, 1 - int(low) + self.neighbours))
        for use in self.names.uses.values():
            counts = [*(repeat.times for repeat in use.around), use.field.size, use.field.length]
            if count in (re.sub("[ *]", "", known) for known in counts):
                return True
        return count.isdecimal() and any(high in field.sub for field in self.names.uses)

    def _is_input_name(self, letter: str) -> bool:
        return letter in self.names.defined or any(f.base == letter for f in self.names.uses)

    def _membership(self, subject: str, members: str) -> list[str]:
        if interval := re.fullmatch(r"\[([^,;]+)[,;]([^,;]+)\]", members):
            return self.constraints(f"{interval[1]}<={subject}<={interval[2]}")
        fields = self.mentioned(subject)
        listed = members.strip("{} ").split(",")
        if self._meanings([word for word in listed if "`" not in word]):
            raise Untranslatable
        return self.one_of(fields, listed, self.is_letter(subject, fields))

    def is_letter(self, mention: str, fields: list[Field]) -> bool:
        """Whether `s_i` is a letter of a string, and not one string of a list."""
        indexes = len(re.findall("[a-z]", mention.partition("_")[2].partition("}")[0]))
        return all(indexes > len(self.names.uses[field].counts) for field in fields)

    def _unlike(self, left: str, right: str) -> list[str]:
        """`a_i != a_j`, and `!=` between tuples."""
        sides = [tex.split(re.sub(r"^\((.*,.*)\)$", r"\1", s), ",")[::2] for s in (left, right)]
        if len(sides[0]) != len(sides[1]):
            raise Untranslatable
        if left.replace(" ", "") != right.replace(" ", "") and all(
            re.fullmatch(r"\w+'*_\{[i-l]\}", a) and a[:-2] == b[:-2] for a, b in zip(*sides)
        ):
            fields = self.mentioned(left)
            if fields != self.mentioned(right):
                raise Untranslatable
            return self.distinct(fields, as_rows=len(sides[0]) > 1)
        if len(sides[0]) == 1:
            return []
        options = [self._comparisons(Comparisons([[a], [b]], ["!="])) for a, b in zip(*sides)]
        if len({len(lines) for lines in options}) > 1:
            raise Untranslatable
        return [" or ".join(lines) for lines in zip(*options)]

    def _without_order(self, chain: Comparisons) -> tuple[Comparisons, list[str]]:
        """`1 <= a_1 < ... < a_n <= 9` as bounds and an order; and `a_i < a_{i+1}`."""
        tiers, relations = chain
        for at, (left, right) in enumerate(pairwise(tiers)):
            base = left[0].partition("_")[0]
            subs = (left[0][len(base) :], right[0].removeprefix(base))
            if right != ["..."] and subs not in (("_{i}", "_{i+1}"), ("_{i-1}", "_{i}")):
                continue
            run = [n for n, tier in enumerate(tiers) if tier[0].startswith((f"{base}_", "..."))]
            first, last = run[0], run[-1]
            fields = self.names.find(base, "i", self.sentence)
            in_rows = all(tiers[n][0].startswith((f"{base}_{{i,", "...")) for n in run)
            in_rows |= any(
                f.size and tiers[last][0] == f"{base}_{{{f.size}}}" for f in fields
            ) and (
                len(self.names.uses[fields[0]].counts) == 2 and tiers[first][0] == f"{base}_{{1}}"
            )
            if (
                last - first + 1 != len(run)
                or last < at + 1
                or len(fields) != 1
                or len(self.names.uses[fields[0]].counts) != (2 if in_rows else 1)
                or set(relations[first:last]) != {relations[at]}
                or relations[at] not in _ORDERS
                or any(len(tiers[n]) > 1 for n in run)
            ):
                raise Untranslatable
            rest = [*tiers[:first], [f"{base}_{{i}}"], *tiers[last + 1 :]]
            order = f"{_ORDERS[relations[at]]}({self.names.of[fields[0]]})"
            signs, lines = relations[:first] + relations[last:], [order]
            for end, sign in ((first, first - 1), (last, first)):  # 0 = a_1 < ... < a_n = m
                if 0 <= sign < len(signs) and signs[sign] == "=":
                    other = tiers[first - 1 if end == first else last + 1][0]
                    lines.append(self.about_elements(f"{tiers[end][0]}={other}"))
                    signs[sign] = f"{relations[at][0]}="
            return Comparisons(rest, signs), lines
        return chain, []
