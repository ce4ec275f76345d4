"""English abbreviations, grouped by what their period says about the end of a sentence."""


def _written(words: str) -> frozenset[str]:
    """Each word as listed, with a capital, and all in capitals: "vol" also gives "Vol", but "Miss" never "miss"."""
    return frozenset(form for word in words.split() for form in (word, word[0].upper() + word[1:], word.upper()))


# A name follows these.
TITLES = _written("""
    mr mrs Ms Mx Messrs Mme Mmes Mlle dr Drs prof Profs Rev Revd Fr Msgr Hon Rt Pres Gov Govs Sen Sens Rep Reps Amb
    Atty Supt Insp Det Gen Brig Maj Col Lt Lieut Capt Cpt Cmdr Cdr Adm Sgt Cpl Pvt Pfc Spc Mt Mts Ft Ste Sts Sra Srta
    Asst Engr
""")

# These introduce something, so they never end a sentence.
CONNECTIVES = _written("e.g eg i.e ie cf viz vs approx incl excl esp attn a.k.a p.s P.P.S N.B w.r.t") | {"v"}

# Many of these are ordinary words too. They are abbreviations before a number, as in "No. 5".
NUMBERING = _written("""
    no nos fig figs vol vols p pp pg ch chap sec sect secs art arts para paras eq eqs eqn ref refs op ex exh ext
    tel ver pt pts rm apt ste bk ll tab tbl ca b c d r est sch reg regs cl subd subs Stat Supp suppl App Ann Cong Ed Pub
    Res Rec Doc Prop Thm Def Mar Dkt Amend Rs Ph
""")

# These end a sentence as readily as they stand inside one.
TRAILING = _written("""
    etc al inc corp Co Cos ltd Bros Jr Sr Esq Assn Assoc dept govt Univ Inst Intl Natl Mfg Mfrs Pty Pte
    st ave blvd Rd Ln Ct Hwy Pkwy Sq Bldg
    jan feb apr Jun Jul aug Sep sept oct nov Dec Mon Tue tues Wed Thu Thur thurs fri
    Ala Ariz Calif Colo Conn Fla Ga Kan Ky La Md Mich Minn Mo Mont Neb Nev Okla Pa Tenn Tex Va Vt Wis Wyo Ont
    lb lbs oz ft yd yr yrs hr hrs mins sq tsp tbsp qt misc ibid eds edn seq resp spp subsp
    Cir Dist Civ Crim Proc Evid Admin Const Sess Cmt wk wks
""")

# Abbreviations only when the sentence goes on, as in "Sat. night" but not "She was Ill."
DOUBTFUL = _written("""
    Sat Sun Ark Cal Del Ill Ind Mass Miss Ore Wash Fed min max ed trans fl co rep avg pop lit var sp Id cert pt dia
""")
