### The annotator's view in Spanish. It is model-written and unreviewed; en.ftl explains each message.

language-name = Español
unreviewed = Esta traducción la hizo un modelo de IA y ningún hablante la ha revisado.

question = ¿Informa este artículo de casos de una enfermedad infecciosa?
verdict-relevant = Sí
verdict-irrelevant = No
verdict-unsure = No lo sé
progress = Respondidos: { $done } de { $total }
practice-progress = Práctica { $number } de { $total }
your-answer = Su respuesta:
final-answer = Respuesta del coordinador:
your-note = Nota sobre este artículo
more-below = Space: seguir leyendo
reading = Abriendo los artículos…
no-articles = Este archivo no contiene artículos.
finished = Ha respondido a todos los artículos. ¡Gracias! Sus respuestas están guardadas: por favor, devuelva este archivo a su coordinador.
too-small = Amplíe la ventana al menos a { $width }×{ $height }. Ctrl-c para salir.

hint-undo = deshacer
hint-move = artículos
hint-guidelines = guía
hint-language = idioma
hint-quit = salir
hint-help = ayuda

hint-scroll = desplazar
hint-close = cerrar
hint-continue = continuar
hint-skip = omitir
hint-narrow = buscar
hint-arrows = mover
hint-choose = elegir
hint-confirm = confirmar
hint-cancel = cancelar
hint-save = guardar
hint-next-field = siguiente
hint-from-text = del texto
hint-select = seleccionar
hint-add-event = añadir evento
hint-drop-event = quitar evento
hint-several-words = más palabras
hint-take = usar
hint-back = volver
hint-keep-typed = dejar así

guidelines-title = Cómo etiquetar
guidelines =
    # Qué preguntarse
    ¿Informa el artículo de que hay personas o animales con una enfermedad infecciosa, en algún lugar, ahora o recientemente? Juzgue por su tema principal, como lo haría un lector tras ver el título y las primeras líneas.

    # Sí: es relevante
    Informa de casos, muertes o propagación: un brote, el aumento de una enfermedad estacional, un solo caso de una enfermedad poco común o casos sospechosos que se están investigando. Los brotes en animales cuentan, al igual que las intoxicaciones alimentarias causadas por un microbio. También cuentan las novedades sobre un brote en curso.

    # No: no es relevante
    Menciona una enfermedad, pero no informa de casos: una investigación, consejos, una campaña de vacunación, un presupuesto, un aniversario, una epidemia pasada o un uso figurado. Las enfermedades no transmisibles, como el cáncer o la diabetes, nunca cuentan.

    # No lo sé
    No puede decidir, el texto está dañado o no está en su idioma. Estos artículos no cuentan en ninguna cifra, así que es mejor elegir esta respuesta que adivinar.

    # La enfermedad
    Indique la más precisa que dé el artículo: gripe aviar, no gripe. Si no está en la lista, escriba el nombre que se usa en su idioma, tal como aparece en el diccionario.

    # El lugar
    Indique el país donde están los casos, no aquel donde se publica el periódico. Si el artículo no menciona ningún lugar, indique el país que sus lectores darían por supuesto. Si son muchos países a la vez, indique el continente o el mundo. Las provincias y las ciudades tienen su propio campo.

    # Varios eventos, y las cifras
    Añada un evento por cada enfermedad y país de los que el artículo informe realmente. Indique casos y muertes solo si el artículo los da, con los totales más recientes de ese lugar. El aumento desde el informe anterior va en casos nuevos.

    # El programa puede equivocarse
    Lo que resalta y lo que rellena en el formulario son solo sugerencias. Sus respuestas sirven para evaluarlo, así que no se deje llevar por él.
practice-begins =
    { $count ->
        [one] Primero verá un ejemplo para practicar. Su respuesta no se guardará.
       *[other] Primero verá { $count } ejemplos para practicar. Sus respuestas no se guardarán.
    }
practice-right = Su respuesta coincide con la del coordinador.
practice-wrong = El coordinador respondió de otra manera.
practice-over = La práctica ha terminado. A partir de ahora, cada respuesta se guarda al instante.

feedback-title = Su última ronda
feedback-agreement =
    { $total ->
        [one] De { $total } artículo que también evaluó otra persona, su respuesta es la definitiva en { $agreed }.
       *[other] De { $total } artículos que también evaluó otra persona, su respuesta es la definitiva en { $agreed }.
    }
feedback-overruled =
    { $count ->
        [0] El coordinador no cambió ninguna de sus respuestas.
        [one] El coordinador cambió una de sus respuestas. Pulse { $key } para ver por qué.
       *[other] El coordinador cambió { $count } de sus respuestas. Pulse { $key } para ver por qué.
    }

saved-copies =
    { $count ->
        [one] Guardado para { $count } copia de la noticia; { $key } para deshacer.
       *[other] Guardado para { $count } copias de la noticia; { $key } para deshacer.
    }
saved-and-cleared =
    { $count ->
        [one] Guardado; se quitó { $count } copia de su respuesta anterior; { $key } para deshacer.
       *[other] Guardado; se quitaron { $count } copias de su respuesta anterior; { $key } para deshacer.
    }
undone = Se ha deshecho su último cambio.
undo-again = Pulse { $key } otra vez para deshacer su respuesta a este artículo.
undo-nothing = No hay nada que deshacer.
language-title = Idioma de esta pantalla
nothing-matches = No hay coincidencias.
nothing-pasted = No se pegó nada: abra primero un campo.

form-title = Relevante
form-title-event = Relevante: evento { $number } de { $total }
form-event = Evento { $number }
field-disease = Enfermedad
field-place = Lugar
field-cases = Casos
field-deaths = Muertes
field-new-cases = Casos nuevos
field-towns = Localidades
field-host = Hospedador
field-subtype = Subtipo
field-date = Datos al
field-note = Nota
as-typed = tal como se escribió
offer-from-text = { $number } de { $total }, del texto. Ctrl-r para volver.
offer-from-person = { $number } de { $total }, según { $name }. Ctrl-r para volver.
host-human = Personas
host-poultry = Aves de corral
host-wild-bird = Aves silvestres
host-pig = Cerdos
host-wild-boar = Jabalíes
host-cattle = Ganado bovino
host-sheep-goat = Ovejas y cabras
host-horse = Caballos
host-camel = Camellos
host-dog-cat = Perros y gatos
host-other-animal = Otros animales

error = Error: { $message }
not-saved = no se guardó la etiqueta
read-only = Este archivo es de solo lectura. Cópielo en una carpeta propia y abra la copia.
no-article = no hay ningún artículo abierto
note-needs-answer = la nota acompaña a una respuesta: responda primero
which-disease = ¿qué enfermedad es? Escriba su nombre o pulse Enter otra vez para guardar sin ella
bad-count = «{ $typed }» no es un número de casos o muertes: escriba un número entero
bad-day = «{ $typed }» no es una fecha clara: escríbala como 2024-01-31
bad-number = el campo { $field } debe ser un número, y «{ $typed }» no lo es
bad-choice = el campo { $field } debe tener uno de estos valores: { $choices }
choose-event-field = elija primero un campo del evento
nothing-offered = el texto no ofrece nada para { $field }: escriba el dato o seleccione palabras con Ctrl-s
words-unfit = «{ $words }» no sirve para { $field }: seleccione otras palabras

help-title = Teclas
help-saving = Cada respuesta se guarda al momento: salga cuando guste.
key-relevant = Responder sí e indicar la enfermedad y el lugar
key-irrelevant = Responder no
key-unsure = Responder que no lo sabe
key-note = Añadir una nota a su respuesta
key-undo = Deshacer su última respuesta
key-earlier-article = Ir al artículo anterior
key-later-article = Ir al artículo siguiente
key-next-unanswered = Ir al siguiente artículo sin responder
key-read-on = Seguir leyendo; las flechas desplazan una línea
key-how-to-label = Leer la guía
key-practise = Practicar con los ejemplos del coordinador
key-next-overruled = Ver dónde respondió de otra manera el coordinador
key-view-language = Elegir el idioma de esta pantalla
key-reorder = Si el texto de derecha a izquierda se ve al revés
key-workbench = Abrir la interfaz completa, en inglés, o volver
key-quit = Salir
key-help = Mostrar la lista de teclas
help-form = En el formulario
key-form-save = Guardar la respuesta
key-form-next = Ir al campo siguiente
key-form-from-text = Usar el siguiente dato que ofrece el texto
key-form-select = Seleccionar palabras del texto (también con el ratón)
key-form-add = Añadir un evento para otra enfermedad u otro país
key-form-drop = Quitar este evento
