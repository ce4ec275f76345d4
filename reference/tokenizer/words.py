"""The word lists behind the token patterns."""

# Bound forms, which Universal Dependencies leaves attached to their hyphen.
PREFIXES = """
    agro ante anti arch bi bio co contra counter cross cyber de e eco electro ex extra geo hyper infra inter intra
    macro mega meta micro mid mini mis mono multi neo neuro non over pan para peri poly post pre pro proto pseudo psycho
    quasi re semi socio sub super supra techno trans tri ultra un uni vice x
"""

# Interjections and other words whose halves are no words.
HYPHENATED = "uh-huh uh-uh uh-oh mm-hm mm-hmm mm-mm um-hum o-kay wi-fi hi-fi sci-fi"

UNITS = """
    am pm a.m. p.m. a.m p.m k m b bn mn mil million billion mm cm km ft in mi yd mg mcg g kg lb lbs oz ml l cc mph kph
    hz khz mhz ghz kb mb gb tb mp kw mw v w hp f c x h hr hrs hour hours min mins minutes sec secs day days week weeks
    month months yr yrs year years percent p
"""

# Words that have lost their first letters to an apostrophe.
CLIPPED = "em til till tis twas cause cuz bout round n"

SLASHED = "w/o w/out b/c b/t b/w c/o n/a a/c l/c i/o y/o s/p h/o"

DOMAINS = "com org net edu gov mil int info biz io ly tv fm uk ca au nz de fr cn hk jp ru eu"

FILE_TYPES = "doc docx xls xlsx ppt pptx pdf txt csv htm html xml json jpg jpeg png gif zip exe mp3 mp4 py"

# Words written as one. "Its", "were", "well" and "ill" are left out, being words in their own right.
_FUSED = """
    can+not gon+na wan+na got+ta out+ta du+n+no lem+me gim+me a+lot would+a could+a should+a
    do+nt does+nt did+nt ca+nt wo+nt ai+nt is+nt are+nt was+nt were+nt has+nt have+nt had+nt would+nt could+nt should+nt
    i+m i+ve you+re you+ve you+ll they+re they+ve he+s she+s that+s what+s there+s here+s who+s else+s
    i+'m+a i+’m+a
"""

FUSED = {
    form.replace("+", ""): form.split("+")
    for word in _FUSED.split()
    for form in (word, word.capitalize(), word.upper())
    if form not in ("I+M", "HE+S")  # acronyms
}
