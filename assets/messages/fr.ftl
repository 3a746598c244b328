### The annotator's view in French. It is model-written and unreviewed; en.ftl explains each message.

language-name = Français
unreviewed = Cette traduction a été faite par un modèle d’IA ; aucune personne parlant français ne l’a relue.

question = Cet article signale-t-il des cas d’une maladie infectieuse ?
verdict-relevant = Oui
verdict-irrelevant = Non
verdict-unsure = Je ne sais pas
progress = Terminés : { $done } sur { $total }
practice-progress = Exercice { $number } sur { $total }
your-answer = Votre réponse :
final-answer = Réponse du coordinateur :
your-note = Note sur cet article
more-below = Space : lire la suite
reading = Ouverture des articles…
no-articles = Ce fichier ne contient aucun article.
finished = Vous avez répondu pour tous les articles. Merci ! Vos réponses sont enregistrées : veuillez renvoyer ce fichier à votre coordinateur.
too-small = Agrandissez la fenêtre à { $width }×{ $height } au moins. Ctrl-c pour quitter.

hint-undo = annuler
hint-move = articles
hint-guidelines = consignes
hint-language = langue
hint-quit = quitter
hint-help = aide

hint-scroll = défiler
hint-close = fermer
hint-continue = continuer
hint-skip = passer
hint-narrow = rechercher
hint-arrows = déplacer
hint-choose = choisir
hint-confirm = confirmer
hint-cancel = annuler
hint-save = enregistrer
hint-next-field = suivant
hint-from-text = du texte
hint-select = sélectionner
hint-add-event = ajouter
hint-drop-event = retirer
hint-several-words = plusieurs mots
hint-take = utiliser
hint-back = retour
hint-keep-typed = tel quel

guidelines-title = Comment annoter
guidelines =
    # La question à se poser
    L’article signale-t-il que des personnes ou des animaux ont une maladie infectieuse, quelque part, en ce moment ou récemment ? Jugez d’après son sujet principal, comme le ferait un lecteur après le titre et les premières lignes.

    # Oui : il est pertinent
    Il signale des cas, des décès ou une propagation : une flambée épidémique, la hausse d’une maladie saisonnière, un seul cas d’une maladie rare, ou des cas suspects en cours d’investigation. Les foyers chez les animaux comptent, tout comme les intoxications alimentaires dues à un microbe. Un point sur une épidémie en cours compte aussi.

    # Non : il n’est pas pertinent
    Il cite une maladie sans signaler de cas : recherche, conseils, campagne de vaccination, budget, anniversaire, épidémie passée ou sens figuré. Les maladies non transmissibles, comme le cancer ou le diabète, ne comptent jamais.

    # Je ne sais pas
    Vous ne pouvez pas trancher, le texte est illisible, ou il n’est pas dans votre langue. Ces articles n’entrent dans aucun chiffre : mieux vaut donc choisir cette réponse que deviner.

    # La maladie
    Indiquez la plus précise que donne l’article : grippe aviaire, et non grippe. Si elle n’est pas dans la liste, saisissez son nom dans votre langue, tel qu’il figure dans le dictionnaire.

    # Le lieu
    Indiquez le pays où se trouvent les cas, et non celui où paraît le journal. Si l’article ne cite aucun lieu, indiquez le pays auquel ses lecteurs penseraient. Pour de nombreux pays à la fois, indiquez le continent ou le monde. Les provinces et les villes ont leur propre champ.

    # Plusieurs événements, et les chiffres
    Ajoutez un événement pour chaque maladie et chaque pays dont l’article traite réellement. N’indiquez les cas et les décès que si l’article les donne, en prenant les derniers totaux pour ce lieu. Une hausse depuis le bilan précédent va dans les nouveaux cas.

    # Le programme peut se tromper
    Ce qu’il surligne et ce qu’il inscrit dans le formulaire ne sont que des suggestions. Vos réponses servent à l’évaluer : ne vous laissez donc pas guider par lui.
practice-begins =
    { $count ->
        [one] Voici d’abord un exemple pour vous exercer. Votre réponse ne sera pas enregistrée.
       *[other] Voici d’abord { $count } exemples pour vous exercer. Vos réponses ne seront pas enregistrées.
    }
practice-right = Vous avez répondu comme le coordinateur.
practice-wrong = Le coordinateur a répondu autrement.
practice-over = Les exercices sont terminés. Désormais, chaque réponse est enregistrée aussitôt.

feedback-title = Votre dernière série
feedback-agreement =
    { $total ->
        [one] Sur { $total } article jugé aussi par une autre personne, votre réponse a été retenue pour { $agreed }.
       *[other] Sur { $total } articles jugés aussi par une autre personne, votre réponse a été retenue pour { $agreed }.
    }
feedback-overruled =
    { $count ->
        [0] Le coordinateur n’a modifié aucune de vos réponses.
        [one] Le coordinateur a modifié une de vos réponses. Appuyez sur { $key } pour savoir pourquoi.
       *[other] Le coordinateur a modifié { $count } de vos réponses. Appuyez sur { $key } pour savoir pourquoi.
    }

saved-copies =
    { $count ->
        [one] Enregistré pour { $count } copie de l’article ; { $key } pour annuler.
       *[other] Enregistré pour { $count } copies de l’article ; { $key } pour annuler.
    }
saved-and-cleared =
    { $count ->
        [one] Enregistré ; { $count } copie de votre ancienne réponse retirée ; { $key } pour annuler.
       *[other] Enregistré ; { $count } copies de votre ancienne réponse retirées ; { $key } pour annuler.
    }
undone = Votre dernière modification a été annulée.
undo-again = Appuyez de nouveau sur { $key } pour annuler votre réponse à cet article.
undo-nothing = Il n’y a rien à annuler.
language-title = Langue de cet écran
nothing-matches = Aucun résultat.
nothing-pasted = Rien n’a été collé : ouvrez d’abord un champ.

form-title = Pertinent
form-title-event = Pertinent : événement { $number } sur { $total }
form-event = Événement { $number }
field-disease = Maladie
field-place = Lieu
field-cases = Cas
field-deaths = Décès
field-new-cases = Nouveaux cas
field-towns = Localités
field-host = Hôte
field-subtype = Sous-type
field-date = En date du
field-note = Note
as-typed = tel que saisi
offer-from-text = { $number } sur { $total }, d’après le texte. Ctrl-r pour revenir.
offer-from-person = { $number } sur { $total }, d’après { $name }. Ctrl-r pour revenir.
host-human = Humains
host-poultry = Volailles
host-wild-bird = Oiseaux sauvages
host-pig = Porcs
host-wild-boar = Sangliers
host-cattle = Bovins
host-sheep-goat = Moutons et chèvres
host-horse = Chevaux
host-camel = Chameaux
host-dog-cat = Chiens et chats
host-other-animal = Autres animaux

error = Erreur : { $message }
not-saved = l’annotation n’a pas été enregistrée
read-only = Ce fichier est en lecture seule. Copiez-le dans un dossier à vous et ouvrez la copie.
no-article = aucun article n’est ouvert
note-needs-answer = une note accompagne une réponse : répondez d’abord
which-disease = quelle maladie ? Saisissez son nom, ou de nouveau Enter pour enregistrer sans maladie
bad-count = « { $typed } » n’est pas un nombre de cas ou de décès : écrivez un nombre entier
bad-day = « { $typed } » n’est pas une date claire : écrivez-la sous la forme 2024-01-31
bad-number = le champ { $field } demande un nombre, et « { $typed } » n’en est pas un
bad-choice = le champ { $field } demande l’une de ces valeurs : { $choices }
choose-event-field = choisissez d’abord un champ de l’événement
nothing-offered = le texte ne propose rien pour { $field } : saisissez la valeur, ou sélectionnez des mots avec Ctrl-s
words-unfit = « { $words } » ne donne rien pour { $field } : sélectionnez d’autres mots

help-title = Touches
help-saving = Chaque réponse est enregistrée : quittez à tout moment.
key-relevant = Répondre oui, puis indiquer la maladie et le lieu
key-irrelevant = Répondre non
key-unsure = Répondre que vous ne savez pas
key-note = Ajouter une note à votre réponse
key-undo = Annuler votre dernière réponse
key-earlier-article = Aller à l’article précédent
key-later-article = Aller à l’article suivant
key-next-unanswered = Aller au prochain article sans réponse
key-read-on = Lire la suite ; les flèches font défiler d’une ligne
key-how-to-label = Lire les consignes
key-practise = S’exercer sur les exemples du coordinateur
key-next-overruled = Voir où le coordinateur a répondu autrement
key-view-language = Choisir la langue de cet écran
key-reorder = Si un texte de droite à gauche s’affiche à l’envers
key-workbench = Ouvrir l’interface complète, en anglais, ou revenir
key-quit = Quitter
key-help = Afficher la liste des touches
help-form = Dans le formulaire
key-form-save = Enregistrer la réponse
key-form-next = Aller au champ suivant
key-form-from-text = Prendre la valeur suivante proposée par le texte
key-form-select = Sélectionner des mots du texte (aussi à la souris)
key-form-add = Ajouter un événement (autre maladie ou autre pays)
key-form-drop = Retirer cet événement
