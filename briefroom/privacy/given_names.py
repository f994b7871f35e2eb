"""Common given names that are no everyday words, and common surnames that are."""

_ENGLISH = (
    "aaron abigail adam alan alex alexander alexandra alice alison amanda amy andrea andrew andy angela ann anna anne"
    " anthony barbara ben benjamin beth brian bruce caroline catherine charles chloe chris christine christopher claire"
    " colin craig dan daniel dave david deborah dennis diana donna douglas edward eleanor elizabeth ellen emily emma"
    " eric fiona gary george graham greg hannah harry heather helen henry ian jack jacob james jane janet jason jeff"
    " jennifer jeremy jessica jill jim joanna joe john jonathan joseph josh joshua judith julia julie justin karen kate"
    " katherine kathleen keith kenneth kevin laura lauren linda lisa liz lucy luke margaret martin mary matt matthew"
    " megan melissa michael michelle mike nancy natalie nathan neil nicholas nick nicole oliver olivia patricia patrick"
    " paul peter philip rachel raymond rebecca richard rob robert roger ruth ryan sam samantha samuel sandra sara sarah"
    " scott sean sharon simon sophie stephanie stephen steve steven stuart susan thomas tim timothy tom tony william"
)
_CONTINENTAL = (
    "agnieszka alberto alejandro alessandro ana anders andreas andrzej anja antoine antonio astrid bernd birgit"
    " camille carlos carmen chiara christoph claudia cristina diego dieter dirk elena erik eva felix fernando florian"
    " francesca francesco francisco françois giovanni giulia giuseppe hans heike helmut henrik ines ingrid isabel"
    " isabelle jacques jan jana javier jean jens joachim johan johanna johannes jonas jorge jose josé joão juan julien"
    " jörg jürgen karin karl katarzyna katharina katrin klaus krzysztof lars laurent lena luca lucas luis lukas manuel"
    " marc marco marek maria marie markus marta martina maría matteo matthias miguel monika nathalie nicolas niels"
    " nina pablo paolo pedro petra philipp philippe pierre pieter piotr rafael ralf ricardo roberto sabine sebastian"
    " sergio silvia stefan stefanie stefano susanne sven thierry tobias tomasz ulrich ursula uwe werner wolfgang"
)
_ELSEWHERE = (
    "abdullah ahmad ahmed aisha akira alexei ali amir amit ananya andrei anil anjali arjun ayşe chinedu deepak dmitry"
    " ekaterina emre fatima hassan hiroshi hussein ibrahim igor irina ivan kenji khalid kwame layla mehmet mikhail"
    " mohamed mohammed muhammad mustafa natalia neha ngozi olga omar pooja priya rahul raj rajesh ravi rohan sanjay"
    " sergei sergey sunil svetlana takashi tatiana vijay vikram vladimir yuki yusuf"
    " александр алексей анастасия андрей анна дмитрий евгений екатерина елена иван игорь ирина максим марина мария"
    " михаил наталья николай олег ольга павел светлана сергей татьяна юлия юрий"
)

_WORDY_SURNAMES = (
    "baker banks bell best bird bishop black bond brown bush butler case cash cook cross day farmer field fields fisher"
    " gold good grant gray green hall hill hope hunt king lake land lane law light little long love marks may miles"
    " mills north page park porter post power powers price read rice rich rose sharp short small snow steel stone"
    " strong summer ward waters wells west white winter wise wood woods young"
)

WORDY_SURNAMES = frozenset(_WORDY_SURNAMES.split())
GIVEN_NAMES = frozenset(f"{_ENGLISH} {_CONTINENTAL} {_ELSEWHERE}".split())
