"""The usual headings of each role, in the main languages of the trade.

Each is a space-separated list of patterns for a heading in lower case without its unit or punctuation, the most
preferred first. Accents count for nothing, here or in the heading.
"""

import re

from core.files.contents import Role

_DEPTH = r"(?:depth|dept|md|measureddepth)"
_FOREIGN_DEPTH = (
    r"(?:profondeur|profondità|prof|tiefe|teufe|dybde|dyp|diepte|profundidade?|g[lł]ębokość|глубина|глуб|深度|井深|测深"
    r"|kedalaman)"
)
_OF = r"(?:lsu|formation|fm|core|bed|layer|interval|unit|zone|z|sample|strat|lith\w{0,5})?"
_SENSOR = r"(?:receiver|rec|geophone|level|station|survey|sample|plug|core|hole|bit|drillers?|pick|marker|cuttings?)"
_PICK = r"(?:firstbreak|firstarrival|fb|pick(?:ed)?|travel|arrival|vertical|corrected|observed|transit)"
_BORE = r"(?:wellbore|wlbr?|wb)"
_WELL = r"(?:well|wel|wll?|borehole|bore|bh|drillhole|dh|hole)"
_FOREIGN_WELL = (
    r"(?:br[øo]nn(?:bane)?|puits|forage|sondage|pozo|poço|pozzo|bohrung|boorgat|boring|put|"
    r"otwór|odwiert|sumur|скважин[аы]|скв)"
)
_NUMBERED = r"(?:id|identifier|no|nr|num|number|code|label)"
_UWI = (
    r"(?:well)?(?:uwi|uwbi|ubhi)(?:api)?\d{0,2} uniquewell(?:id|identifier) "
    r"(?:well)?api(?:well)?(?:no|num|number|uwi|1[024])?"
)
_HEAD = r"(?:surface|surf|wellhead|wh|head|tophole|collar)?"
_OF_THE_HEAD = r"(?:coord(?:inate)?|loc|utm|surface|collar)?"
_UPPER = (
    r"(?:topo|tope|techo|toit|topp|tetto|strop|oberkante|bovenkant(?:laag)?|bovengrens|boven|"
    r"кровля|кровли|верх|顶深|顶界|顶界深度|顶深度)"
)
_LOWER = (
    r"(?:base|fondo|muro|mur|bunn|letto|spąg|unterkante|onderkant(?:laag)?|ondergrens|onder|"
    r"basis|подошва|подошвы|низ|底深|底界|底界深度|底深度)"
)
_RIG = r"(?:r?kb|df|rt|rte|kellybush(?:ing)?|(?:drill|derrick|rig)floor|rotarytable|(?:depth)?(?:datum|ref(?:erence)?))"
_GROUND = r"(?:gl|ground(?:level|surface)?)"

ONE_WAY = re.compile(r"owt|oneway|1way")
TWO_WAY = re.compile(r"twt|twoway|2way")
FIRST_BREAK = re.compile(_PICK)
LITHOLOGY = (
    r"(?!\w*strat)\w*lith\w* \w*fa[cz]ies\w* rock\w* \w*class\w* \w*litolog\w* gestein\w* (?:tipode)?(?:rocha|roca) "
    r"(?:hoofd)?(?:gesteente\w*|grondsoort) roche bergart ska[lł]a литолог\w* порода 岩性\w* 岩相"
)
DESCRIPTION = r"\w*desc\w* cdes \w*beschreibung \w*(?:om|be)schrijving beskrivelse opis описание\w*"
FORMATION = (
    r"lsuname \w*formation\w* (?:fm|fmn|form)(?:name|nm|alias|code|abbr\w*)? "
    r"picks?(?:name)? surface(?:name)? horizon(?:name)? "
    r"marker(?:name)? \w*strat\w* (?:well)?tops?(?:name|n)? zones?(?:name|log)? member group unit(?:name)? zname "
    r"forma(?:ção|ción|sjon|cja|zione|tie|si) unidade?\w* unité (?:einheit|schicht|horizonte?|zona|marcador) "
    r"(?:formatienaam|laagpakket|eenheid|groep) "
    r"(?:membro|miembro|grupo|gruppe) (?:пласт|горизонт|свита|стратиграфия|层位|地层|层名|地层名称)"
)
ABOUT_A_LABEL = (
    r"\w*(?:colou?r|kleur|farbe|couleur|source|scheme|author|interpreter|version|confidence|quality|remark|comment"
    r"|modifier|qualifier|accessor|texture|pattern|symbol|grainsize|hardness|curve|reference)\w* "
    r"(?:formation|fm|lith\w{0,5}|rock|strat\w*|facies|pick|marker|top|zone|unit)+"
    r"(?:age|rank|level|set|system|method|date|status) "
    r"(?:formation|fm|strat\w*|pick|marker|top|surface|horizon)(?:unit)?type strat\w*column\w*"
)
"""Columns that say something about the rock or formation, and do not name it."""

UNIT_OF = r"(?P<of>\w*?)(?:units?|uom|ouom|unitofmeasure|einheit|eenheid|unidade?|unite|enhet)"

ROLE_NAMES: dict[Role, str] = {
    "well": rf"{_BORE}(?:wellbore)?(?:name|nm)? (?:common|short)?{_WELL}(?:name|nm)? "
    rf"(?:nomedo|nombredel?|nomdu|nazwa|nama|имя|название)?{_FOREIGN_WELL}(?:navn|name|naam|code|nummer)? "
    rf"(?:井名|井号|井) {_UWI} "
    rf"{_BORE}{_NUMBERED} {_WELL}{_NUMBERED} (?:номер|no|n|id|cod|codigo){_FOREIGN_WELL}",
    "uwi": _UWI,
    "depth": rf"(?:log|loggers?|shifted|corrected|adjusted){_DEPTH} {_DEPTH}(?:log|shifted|corrected) md measureddepth "
    rf"depth dept (?:depthmd|mddepth|measureddepthmd|mdepth|depthmeasured) tdep {_SENSOR}{_DEPTH}(?:md)? "
    rf"{_DEPTH}(?:{_SENSOR}|index|\d) (?:ah|alonghole|measure|meas)d(?:epth)? (?:depth)?(?:interval|range) "
    rf"{_FOREIGN_DEPTH}(?:medida|mesurée|md)? depth(?:[wl]m?sf|[wld]rf|dsf|c?csf[ab]?|mbsf|mbrf) mbsf",
    "top": rf"{_OF}(?:top|start|from|upper|von){_DEPTH}{{0,2}} {_OF}{_DEPTH}(?:top|start|from) "
    r"(?:coret|topt|dtop|litht) "
    rf"{_FOREIGN_DEPTH}?(?:d[eou]l?)?{_UPPER}{_FOREIGN_DEPTH}? "
    rf"{_FOREIGN_DEPTH}?(?:von|van|fra|desde|de|od|от|inicial|début) "
    r"topdepth(?:c?csf[ab]?|mbsf)",
    "base": rf"{_OF}(?:base|bottom|bot|btm|end|to|lower|stop|bis){_DEPTH}{{0,2}} "
    rf"{_OF}{_DEPTH}(?:base|bottom|bot|end|to) "
    rf"(?:coreb|topb|dbot|lithb) {_FOREIGN_DEPTH}?(?:d[aeu]l?)?{_LOWER}{_FOREIGN_DEPTH}? "
    rf"{_FOREIGN_DEPTH}?(?:bis|tot|til|hasta|até|до|do|fin|final) bottomdepth(?:c?csf[ab]?|mbsf)",
    "label": rf"{LITHOLOGY} {FORMATION} name label code {DESCRIPTION}",
    "tvd": rf"(?:{_SENSOR}|depth|top|meas)?tvd(?:depth|top)? (?:true|total)?verticaldepth(?:tvd)? tvd(?:srd|sd|gl) "
    "verticaltop",
    "tvdss": rf"(?:{_SENSOR}|depth|top)?(?:tvdss|sstvd|tvdmsl|tvdsubsea|subseatvd|subsea)(?:depth|top)? "
    r"depth(?:ss|msl)",
    "inclination": r"inclination incl? (?:hole|borehole|well)?(?:inclination|deviation|devi?|angle)(?:angle)? "
    r"polari[sz]ation(?:angle|inclination)? (?:psi|drift|hdev) "
    r"(?:inclina(?:ção|ción|ison|zione|tie)|inklinasjon|neigung|helling|odchylenie|"
    r"зенит(?:ныйугол)?|угол|井斜角?)",
    "azimuth": r"azimuth azim? (?:hole|borehole|well|true|grid)?az\w{0,6} (?:hazi|direction|bearing) "
    r"azim(?:uth)?(?:grid|true|gn|tn) (?:asimut|azimoet|azymut|азимут|方位角?)",
    "shot": r"shot(?:point)?(?:id|no|number|name)? source(?:id|no|number|point)? (?:ffid|sp|fieldrecord)",
    "offset": r"offset (?:source|shot|horizontal)(?:receiver)?(?:offset|distance)",
    "time": rf"\w*(?:owt|oneway|1way)\w* \w*(?:twt|twoway|2way)\w* time {_PICK}{{1,2}}(?:time|pick)? tt? "
    r"(?:tempo|tiempo|temps|zeit|czas|время|时间)",
    "vp": r"vp0? (?:p|pwave|interval|compressional)?vel(?:ocity)?p? (?:vint|v0?)",
    "vs": r"vs0? (?:s|swave|shear)vel(?:ocity)?",
    "delta": r"(?:thomsen)?(?:delta|δ)",
    "eta": r"eta η",
    "x": rf"{_HEAD}(?:utm|coord(?:inate|enada)?)?(?:x|easting|east|este|leste){_OF_THE_HEAD} "
    r"(?:utme|(?:wlb)?ewutm|rechtswert|x坐标|横坐标)",
    "y": rf"{_HEAD}(?:utm|coord(?:inate|enada)?)?(?:y|northing|north|norte){_OF_THE_HEAD} "
    r"(?:utmn|(?:wlb)?nsutm|hochwert|y坐标|纵坐标)",
    "latitude": rf"{_HEAD}lat(?:i|itude?)?(?:dd|dms|deg|wgs84|nad\d\d|ed50)? "
    r"(?:(?:wlb)?nsde[cs]\w*|breite|широта|纬度)",
    "longitude": rf"{_HEAD}(?:lon|lng|long(?:itude?)?)(?:dd|dms|deg|wgs84|nad\d\d|ed50)? "
    r"(?:(?:wlb)?ewde[cs]\w*|länge|долгота|经度)",
    "elevation": rf"(?:wlb|well)?{_RIG}(?:elev|elevation|height|value) (?:elev|elevation|e){_RIG} "
    r"(?:r?kb|kbe|rl|df|rt|rte|kellybushing) "
    r"(?:collar(?:z|rl|elev|elevation)|(?:z|rl|elev|elevation)collar) "
    r"(?:elev|elevation|elevação|elevación|altitude?|mesarotativa|hoogte|альтитуда|补心海拔)",
    "ground": rf"(?:wlb|well)?{_GROUND}(?:elev|elevation|height)? (?:elev|elevation|e){_GROUND} "
    r"(?:gle|maaiveld(?:hoogte)?|geländehöhe|cotadoterreno|地面海拔)",
    "water_depth": r"(?:wlb)?waterdepth (?:wd|seadepth|depthofwater) "
    r"(?:waterdiepte|vanndyp|wassertiefe|laminad[ae]?agua|水深)",
}
