"""People's names from many languages, in Latin letters, from Faker's locales."""

import importlib
import unicodedata
from typing import NamedTuple

# Arabic names come by way of Algeria and Pakistan, whose lists are in Latin letters.
LOCALES = (
    *("es_ES", "es_MX", "es_CO", "es_CL", "pt_BR", "fr_DZ", "en_PK", "tr_TR", "uz_UZ", "az_AZ"),
    *("en_KE", "sw", "yo_NG", "ig_NG", "ha_NG", "tw_GH", "zu_ZA"),
    *("en_IN", "id_ID", "zh_CN", "zh_TW", "ja_JP", "vi_VN", "en_TH"),
    *("de_DE", "fr_FR", "it_IT", "nl_NL", "sv_SE", "hr_HR", "cs_CZ", "ro_RO", "fi_FI"),
)


class Names(NamedTuple):
    given: list[str]
    family: list[str]


def _is_latin(name: str) -> bool:
    letters = filter(str.isalpha, name)
    return name[:1].isupper() and all("LATIN" in unicodedata.name(letter) for letter in letters)


def names_of(locale: str) -> Names:
    """Return a locale's given and family names."""
    provider = vars(importlib.import_module(f"faker.providers.person.{locale}").Provider)

    def gathered(prefix: str) -> list[str]:
        tables = [t for key, t in provider.items() if key.startswith(prefix) and "_names" in key]
        names = {name for table in tables if not isinstance(table, property) for name in table}
        return sorted(name for name in names if isinstance(name, str) and _is_latin(name))

    return Names(gathered("first"), gathered("last"))
