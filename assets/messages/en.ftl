### The annotator's view, in Fluent syntax (https://projectfluent.org).
###
### To translate it, save a copy under your language's code, such as so.ftl, and change the text after
### each "=". Keep the names before it, and whatever stands in { $braces }. A message that is left out
### is shown in English. A comment says where a message must be short to fit 80 columns.

# The language's own name for itself.
language-name = English
# It is shown on the help page. Leave the message out once a speaker has reviewed the file.
# unreviewed = A model wrote this translation, and no speaker has reviewed it.

## The screen

# It must fit on one line of 76 columns.
question = Does this article report cases of an infectious disease?
# These three have at most 16 columns each.
verdict-relevant = Yes
verdict-irrelevant = No
verdict-unsure = Not sure
# These two stand on the top line, and have at most 36 columns each.
progress = { $done } of { $total } done
practice-progress = Practice { $number } of { $total }
your-answer = Your answer:
final-answer = The coordinator's answer:
your-note = Note on this article
more-below = Space: read on
reading = Opening the articles…
no-articles = This file has no articles.
finished = You have answered every article. Thank you! Your answers are saved: send this file back to your coordinator.
too-small = Make the window at least { $width }×{ $height }. Ctrl-c quits.

## The bottom line. Each has one or two words, and all six together at most 56 columns.

hint-undo = undo
hint-move = articles
hint-guidelines = guidelines
hint-language = language
hint-quit = quit
hint-help = help

## The bottom line under a page, a list or the form. Each has one or two words, of at most 14 columns.

hint-scroll = scroll
hint-close = close
hint-continue = continue
hint-skip = skip
hint-narrow = type to find
hint-arrows = move
hint-choose = choose
hint-confirm = confirm
hint-cancel = cancel
hint-save = save
hint-next-field = next
hint-from-text = from text
hint-select = select
hint-add-event = add event
hint-drop-event = drop event
hint-several-words = several words
hint-take = take
hint-back = back
hint-keep-typed = keep as typed

## The first opening

guidelines-title = How to label
# A line that starts with "# " is a heading.
guidelines =
    # What to ask
    Does the article report that people or animals have an infectious disease, somewhere, now or lately? Judge by its main subject, as a reader would after the title and the first lines.

    # Yes: it is relevant
    It reports cases, deaths or spread: an outbreak, a rise in a seasonal illness, a single case of something rare, or suspected cases that are being looked into. Outbreaks in animals count, and so does food poisoning by a germ. An update on an outbreak that goes on counts too.

    # No: it is not relevant
    It names a disease but reports no cases: research, advice, a vaccination campaign, a budget, an anniversary, a past epidemic, or a figure of speech. Illnesses that do not spread, such as cancer or diabetes, never count.

    # Not sure
    You cannot tell, the text is broken, or it is not in your language. These articles count in no figure, so prefer this to a guess.

    # The disease
    Give the most exact one that the article gives: bird flu, not flu. If it is not in the list, type the name that your language uses, in its dictionary form.

    # The place
    Give the country where the cases are, not the one where the paper is printed. If the article names no place, give the country that its readers would assume. For many countries at once, give the continent or the world. Provinces and towns have a field of their own.

    # Several events, and counts
    Add an event for each disease and country that the article really reports on. Give cases and deaths only if the article does, as the latest totals for that place. An increase since the last report goes under new cases.

    # The program can be wrong
    Its highlights, and what it fills into the form, are only suggestions. Your answers are what it is measured against, so do not follow it.
practice-begins =
    { $count ->
        [one] First comes one example to practise on. Your answer to it is not saved.
       *[other] First come { $count } examples to practise on. Your answers to them are not saved.
    }
practice-right = You and the coordinator agree.
practice-wrong = The coordinator answered otherwise.
practice-over = The practice is over. From here on, each answer is saved at once.

## After a round

feedback-title = Your last round
feedback-agreement =
    { $total ->
        [one] Of { $total } article that someone else also judged, your answer is the final one for { $agreed }.
       *[other] Of { $total } articles that someone else also judged, your answer is the final one for { $agreed }.
    }
feedback-overruled =
    { $count ->
        [0] The coordinator changed none of your answers.
        [one] The coordinator changed one of your answers. Press { $key } to see why.
       *[other] The coordinator changed { $count } of your answers. Press { $key } to see why.
    }

## What has just happened

saved-copies =
    { $count ->
        [one] Saved for { $count } copy of the story; { $key } undoes it.
       *[other] Saved for { $count } copies of the story; { $key } undoes it.
    }
saved-and-cleared =
    { $count ->
        [one] Saved, and removed { $count } label copied from your earlier verdict; { $key } undoes it.
       *[other] Saved, and removed { $count } labels copied from your earlier verdict; { $key } undoes it.
    }
undone = Your last change is taken back.
undo-again = Press { $key } again to take back your answer to this article.
undo-nothing = There is nothing to take back.
language-title = Language of this screen
nothing-matches = Nothing matches.
nothing-pasted = Nothing was pasted: open a field first.

## The form. A field's name has at most 13 columns.

form-title = Relevant
form-title-event = Relevant: event { $number } of { $total }
form-event = Event { $number }
field-disease = Disease
field-place = Place
field-cases = Cases
field-deaths = Deaths
field-new-cases = New cases
field-towns = Towns
field-host = Host
field-subtype = Subtype
field-date = As of
field-note = Note
as-typed = as typed
offer-from-text = { $number } of { $total }, from the text. Ctrl-r goes back.
offer-from-person = { $number } of { $total }, as { $name } has it. Ctrl-r goes back.
host-human = People
host-poultry = Poultry
host-wild-bird = Wild birds
host-pig = Pigs
host-wild-boar = Wild boar
host-cattle = Cattle
host-sheep-goat = Sheep and goats
host-horse = Horses
host-camel = Camels
host-dog-cat = Dogs and cats
host-other-animal = Other animals

## Errors. Each takes the place of { $message } in the first.

error = Error: { $message }
not-saved = the label was not saved
read-only = This file is read-only. Copy it to a folder of your own, and open the copy.
no-article = no article is open
note-needs-answer = a note belongs to a label: give a verdict first
which-disease = which disease is it? Type its name, or press Enter again to save without one
bad-count = “{ $typed }” is not a number of cases or deaths: write a whole number
bad-day = “{ $typed }” is no clear day: write it as 2024-01-31
bad-number = { $field } must be a number, and “{ $typed }” is none
bad-choice = { $field } must be one of these: { $choices }
choose-event-field = choose a field of the event first
nothing-offered = the text offers nothing for { $field }: type it, or select words with Ctrl-s
words-unfit = “{ $words }” gives nothing for { $field }: select other words

## The help page. Each line has at most 56 columns.

help-title = Keys
help-saving = Every answer is saved at once, so you can quit at any time.
key-relevant = Answer yes, and say which disease and where
key-irrelevant = Answer no
key-unsure = Answer that you are not sure
key-note = Add a note to your answer
key-undo = Take back your last answer
key-earlier-article = Go to the article before this one
key-later-article = Go to the article after this one
key-next-unanswered = Go to the next article that you have not answered
key-read-on = Read on; the arrows scroll by a line
key-how-to-label = Read the guidelines
key-practise = Practise on the coordinator's examples
key-next-overruled = See where the coordinator answered otherwise
key-view-language = Choose the language of this screen
key-reorder = Press this if right-to-left text reads backwards
key-workbench = Open the full workbench, in English, or come back
key-quit = Quit
key-help = List the keys
help-form = In the form
key-form-save = Save the answer
key-form-next = Go to the next field
key-form-from-text = Take the next value that the text offers
key-form-select = Select words in the text; the mouse does too
key-form-add = Add an event for another disease or country
key-form-drop = Remove this event
