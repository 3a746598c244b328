### The annotator's view in Swahili. It is model-written and unreviewed; en.ftl explains each message.

language-name = Kiswahili
unreviewed = Tafsiri hii imeandikwa na modeli ya AI, na haijakaguliwa na mzungumzaji wa Kiswahili.

question = Je, makala hii inaripoti visa vya ugonjwa wa kuambukiza?
verdict-relevant = Ndiyo
verdict-irrelevant = Hapana
verdict-unsure = Sina uhakika
progress = Zimejibiwa { $done } kati ya { $total }
practice-progress = Zoezi { $number } kati ya { $total }
your-answer = Jibu lako:
final-answer = Jibu la mratibu:
your-note = Maoni kuhusu makala hii
more-below = Space: endelea kusoma
reading = Inafungua makala…
no-articles = Faili hili halina makala.
finished = Umejibu makala zote. Asante! Majibu yako yamehifadhiwa: tafadhali rudisha faili hili kwa mratibu wako.
too-small = Panua dirisha liwe angalau { $width }×{ $height }. Ctrl-c ili kutoka.

hint-undo = tendua
hint-move = makala
hint-guidelines = mwongozo
hint-language = lugha
hint-quit = toka
hint-help = msaada

hint-scroll = sogeza
hint-close = funga
hint-continue = endelea
hint-skip = ruka
hint-narrow = andika utafute
hint-arrows = hama
hint-choose = chagua
hint-confirm = thibitisha
hint-cancel = ghairi
hint-save = hifadhi
hint-next-field = inayofuata
hint-from-text = kutoka makala
hint-select = teua
hint-add-event = ongeza tukio
hint-drop-event = ondoa tukio
hint-several-words = maneno kadhaa
hint-take = chukua
hint-back = rudi
hint-keep-typed = acha ilivyo

guidelines-title = Jinsi ya kuweka lebo
guidelines =
    # Swali la kujiuliza
    Je, makala inaripoti kwamba watu au wanyama wana ugonjwa wa kuambukiza, mahali fulani, sasa au hivi karibuni? Amua kwa kuangalia mada yake kuu, kama msomaji angefanya baada ya kusoma kichwa cha habari na mistari ya kwanza.

    # Ndiyo: inahusika
    Inaripoti visa, vifo au kuenea kwa ugonjwa: mlipuko, ongezeko la ugonjwa wa msimu, kisa kimoja cha ugonjwa adimu, au visa vinavyoshukiwa ambavyo vinachunguzwa. Milipuko kwa wanyama inahesabiwa, na pia kuugua kutokana na chakula chenye vimelea. Taarifa mpya kuhusu mlipuko unaoendelea inahesabiwa pia.

    # Hapana: haihusiki
    Inataja ugonjwa lakini hairipoti visa: utafiti, ushauri, kampeni ya chanjo, bajeti, maadhimisho, mlipuko wa zamani, au tamathali ya usemi. Magonjwa yasiyoambukiza, kama saratani au kisukari, hayahesabiwi kamwe.

    # Sina uhakika
    Huwezi kuamua, maandishi yameharibika, au hayako katika lugha yako. Makala hizi haziingii katika takwimu zozote, kwa hiyo ni bora kuchagua jibu hili kuliko kubahatisha.

    # Ugonjwa
    Taja ugonjwa kwa jina mahususi zaidi lililo katika makala: mafua ya ndege, si mafua tu. Ikiwa haupo kwenye orodha, andika jina linalotumika katika lugha yako, kama lilivyo kwenye kamusi.

    # Mahali
    Taja nchi ambako visa vipo, si nchi ambako gazeti linachapishwa. Ikiwa makala haitaji mahali, taja nchi ambayo wasomaji wake wangeifikiria. Kwa nchi nyingi kwa pamoja, taja bara au dunia. Mikoa na miji ina sehemu yake ya kujaza.

    # Matukio kadhaa, na idadi
    Ongeza tukio kwa kila ugonjwa na nchi ambayo makala inaripoti hasa. Andika idadi ya visa na vifo ikiwa tu makala inaitaja, ukitumia jumla za karibuni zaidi za mahali hapo. Ongezeko tangu ripoti iliyopita liandikwe kwenye visa vipya.

    # Programu inaweza kukosea
    Maneno inayoangazia, na inachojaza kwenye fomu, ni mapendekezo tu. Majibu yako ndiyo yanayotumika kuipima, kwa hiyo tafadhali usiifuate tu.
practice-begins =
    { $count ->
        [one] Kwanza kuna mfano mmoja wa mazoezi. Jibu lako kwa mfano huo halitahifadhiwa.
       *[other] Kwanza kuna mifano { $count } ya mazoezi. Majibu yako kwa mifano hiyo hayatahifadhiwa.
    }
practice-right = Wewe na mratibu mnakubaliana.
practice-wrong = Mratibu alijibu tofauti.
practice-over = Mazoezi yamekwisha. Kuanzia sasa, kila jibu linahifadhiwa papo hapo.

feedback-title = Awamu yako iliyopita
feedback-agreement =
    { $total ->
        [one] Kati ya makala { $total } iliyotathminiwa pia na mtu mwingine, jibu lako ndilo lililopitishwa kwa makala { $agreed }.
       *[other] Kati ya makala { $total } zilizotathminiwa pia na mtu mwingine, jibu lako ndilo lililopitishwa kwa makala { $agreed }.
    }
feedback-overruled =
    { $count ->
        [0] Mratibu hakubadilisha jibu lako lolote.
        [one] Mratibu alibadilisha jibu lako moja. Bonyeza { $key } ili kuona sababu.
       *[other] Mratibu alibadilisha majibu yako { $count }. Bonyeza { $key } ili kuona sababu.
    }

saved-copies =
    { $count ->
        [one] Imehifadhiwa kwa nakala { $count } ya habari hii; { $key } ili kutendua.
       *[other] Imehifadhiwa kwa nakala { $count } za habari hii; { $key } ili kutendua.
    }
saved-and-cleared =
    { $count ->
        [one] Imehifadhiwa; nakala { $count } ya jibu lako la awali imeondolewa; { $key } ili kutendua.
       *[other] Imehifadhiwa; nakala { $count } za jibu lako la awali zimeondolewa; { $key } ili kutendua.
    }
undone = Badiliko lako la mwisho limetenduliwa.
undo-again = Bonyeza { $key } tena ili kutendua jibu lako kwa makala hii.
undo-nothing = Hakuna cha kutendua.
language-title = Lugha ya skrini hii
nothing-matches = Hakuna kinacholingana.
nothing-pasted = Hakuna kilichobandikwa: fungua sehemu ya kujaza kwanza.

form-title = Inahusika
form-title-event = Inahusika: tukio { $number } kati ya { $total }
form-event = Tukio { $number }
field-disease = Ugonjwa
field-place = Mahali
field-cases = Visa
field-deaths = Vifo
field-new-cases = Visa vipya
field-towns = Miji
field-host = Walioathirika
field-subtype = Aina ndogo
field-date = Hadi tarehe
field-note = Maoni
as-typed = kama ilivyoandikwa
offer-from-text = { $number } kati ya { $total }, kutoka kwenye makala. Ctrl-r ili kurudi.
offer-from-person = { $number } kati ya { $total }, kulingana na { $name }. Ctrl-r ili kurudi.
host-human = Watu
host-poultry = Ndege wafugwao
host-wild-bird = Ndege wa porini
host-pig = Nguruwe
host-wild-boar = Nguruwe mwitu
host-cattle = Ng'ombe
host-sheep-goat = Kondoo na mbuzi
host-horse = Farasi
host-camel = Ngamia
host-dog-cat = Mbwa na paka
host-other-animal = Wanyama wengine

error = Hitilafu: { $message }
not-saved = lebo haikuhifadhiwa
read-only = Faili hili ni la kusoma tu. Linakili kwenye folda yako, kisha fungua nakala hiyo.
no-article = hakuna makala iliyofunguliwa
note-needs-answer = maoni huambatana na jibu: toa jibu kwanza
which-disease = ni ugonjwa gani? Andika jina lake, au bonyeza Enter tena ili kuhifadhi bila jina
bad-count = “{ $typed }” si idadi ya visa au vifo: andika namba nzima
bad-day = “{ $typed }” si tarehe inayoeleweka: iandike kama 2024-01-31
bad-number = sehemu ya { $field } inahitaji namba, na “{ $typed }” si namba
bad-choice = sehemu ya { $field } inahitaji mojawapo ya hizi: { $choices }
choose-event-field = chagua kwanza sehemu mojawapo ya tukio
nothing-offered = makala haina pendekezo la { $field }: andika mwenyewe, au teua maneno kwa Ctrl-s
words-unfit = “{ $words }” haifai kwa sehemu ya { $field }: teua maneno mengine

help-title = Vitufe
help-saving = Kila jibu huhifadhiwa papo hapo; toka wakati wowote.
key-relevant = Jibu ndiyo, kisha taja ugonjwa na mahali
key-irrelevant = Jibu hapana
key-unsure = Jibu kwamba huna uhakika
key-note = Ongeza maoni kwenye jibu lako
key-undo = Tendua jibu lako la mwisho
key-earlier-article = Nenda kwenye makala iliyotangulia
key-later-article = Nenda kwenye makala inayofuata
key-next-unanswered = Nenda kwenye makala inayofuata ambayo hujaijibu
key-read-on = Endelea kusoma; mishale husogeza mstari mmoja
key-how-to-label = Soma mwongozo
key-practise = Fanya mazoezi kwa mifano ya mratibu
key-next-overruled = Ona pale ambapo mratibu alijibu tofauti
key-view-language = Chagua lugha ya skrini hii
key-reorder = Bonyeza ikiwa maandishi ya kulia-kushoto yamegeuka
key-workbench = Fungua programu kamili, kwa Kiingereza, au rudi
key-quit = Toka
key-help = Onyesha orodha ya vitufe
help-form = Kwenye fomu
key-form-save = Hifadhi jibu
key-form-next = Nenda kwenye sehemu inayofuata
key-form-from-text = Chukua pendekezo linalofuata kutoka kwenye makala
key-form-select = Teua maneno katika makala; waweza pia kutumia kipanya
key-form-add = Ongeza tukio la ugonjwa mwingine au nchi nyingine
key-form-drop = Ondoa tukio hili
