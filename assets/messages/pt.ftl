### The annotator's view in Portuguese. It is model-written and unreviewed; en.ftl explains each message.

language-name = Português
unreviewed = Esta tradução foi feita por um modelo de IA e nenhum falante a revisou.

question = Este artigo relata casos de uma doença infecciosa?
verdict-relevant = Sim
verdict-irrelevant = Não
verdict-unsure = Não sei
progress = Respondidos: { $done } de { $total }
practice-progress = Exercício { $number } de { $total }
your-answer = Sua resposta:
final-answer = Resposta do coordenador:
your-note = Nota sobre este artigo
more-below = Space: continuar a ler
reading = Abrindo os artigos…
no-articles = Este arquivo não contém artigos.
finished = Você respondeu a todos os artigos. Agradecemos a sua ajuda! Suas respostas estão salvas: por favor, devolva este arquivo ao seu coordenador.
too-small = Aumente a janela para pelo menos { $width }×{ $height }. Ctrl-c para sair.

hint-undo = desfazer
hint-move = artigos
hint-guidelines = orientações
hint-language = idioma
hint-quit = sair
hint-help = ajuda

hint-scroll = rolar
hint-close = fechar
hint-continue = continuar
hint-skip = pular
hint-narrow = buscar
hint-arrows = mover
hint-choose = escolher
hint-confirm = confirmar
hint-cancel = cancelar
hint-save = salvar
hint-next-field = próximo
hint-from-text = do texto
hint-select = selecionar
hint-add-event = novo evento
hint-drop-event = remover evento
hint-several-words = mais palavras
hint-take = usar
hint-back = voltar
hint-keep-typed = manter assim

guidelines-title = Como classificar
guidelines =
    # O que perguntar
    O artigo relata que pessoas ou animais têm uma doença infecciosa, em algum lugar, agora ou recentemente? Julgue pelo assunto principal, como faria um leitor depois de ver o título e as primeiras linhas.

    # Sim: é relevante
    Relata casos, mortes ou propagação: um surto, o aumento de uma doença sazonal, um único caso de uma doença rara ou casos suspeitos em investigação. Surtos em animais contam, assim como intoxicações alimentares causadas por um micróbio. Uma atualização sobre um surto em curso também conta.

    # Não: não é relevante
    Menciona uma doença, mas não relata casos: pesquisa, conselhos, uma campanha de vacinação, um orçamento, uma data comemorativa, uma epidemia passada ou um uso figurado. Doenças não transmissíveis, como câncer ou diabetes, nunca contam.

    # Não sei
    Você não consegue decidir, o texto está danificado ou não está no seu idioma. Estes artigos não entram em nenhuma estatística, por isso é melhor escolher esta resposta do que adivinhar.

    # A doença
    Indique a mais específica que o artigo mencionar: gripe aviária, e não gripe. Se ela não estiver na lista, digite o nome usado no seu idioma, tal como aparece no dicionário.

    # O local
    Indique o país onde estão os casos, e não aquele onde o jornal é publicado. Se o artigo não mencionar nenhum local, indique o país em que os leitores dele pensariam. Para muitos países ao mesmo tempo, indique o continente ou o mundo. Estados, províncias e cidades têm um campo próprio.

    # Vários eventos, e os números
    Adicione um evento para cada doença e país de que o artigo realmente trata. Indique casos e mortes apenas se o artigo os informar, usando os totais mais recentes para esse local. Um aumento desde o último boletim entra em casos novos.

    # O programa pode errar
    O que ele destaca e o que preenche no formulário são apenas sugestões. Suas respostas servem para avaliá-lo, por isso não se deixe levar por ele.
practice-begins =
    { $count ->
        [one] Primeiro vem um exemplo para praticar. Sua resposta a ele não será salva.
       *[other] Primeiro vêm { $count } exemplos para praticar. Suas respostas a eles não serão salvas.
    }
practice-right = Você e o coordenador concordam.
practice-wrong = O coordenador respondeu de outra forma.
practice-over = Os exercícios terminaram. A partir de agora, cada resposta é salva imediatamente.

feedback-title = Sua última rodada
feedback-agreement =
    { $total ->
        [one] De { $total } artigo que outra pessoa também avaliou, sua resposta é a definitiva em { $agreed }.
       *[other] De { $total } artigos que outra pessoa também avaliou, sua resposta é a definitiva em { $agreed }.
    }
feedback-overruled =
    { $count ->
        [0] O coordenador não alterou nenhuma das suas respostas.
        [one] O coordenador alterou uma das suas respostas. Pressione { $key } para ver o motivo.
       *[other] O coordenador alterou { $count } das suas respostas. Pressione { $key } para ver o motivo.
    }

saved-copies =
    { $count ->
        [one] Salvo para { $count } cópia da notícia; { $key } para desfazer.
       *[other] Salvo para { $count } cópias da notícia; { $key } para desfazer.
    }
saved-and-cleared =
    { $count ->
        [one] Salvo; { $count } cópia da sua resposta anterior foi removida; { $key } para desfazer.
       *[other] Salvo; { $count } cópias da sua resposta anterior foram removidas; { $key } para desfazer.
    }
undone = Sua última alteração foi desfeita.
undo-again = Pressione { $key } de novo para desfazer sua resposta a este artigo.
undo-nothing = Não há nada para desfazer.
language-title = Idioma desta tela
nothing-matches = Nenhum resultado.
nothing-pasted = Nada foi colado: abra primeiro um campo.

form-title = Relevante
form-title-event = Relevante: evento { $number } de { $total }
form-event = Evento { $number }
field-disease = Doença
field-place = Local
field-cases = Casos
field-deaths = Mortes
field-new-cases = Casos novos
field-towns = Localidades
field-host = Hospedeiro
field-subtype = Subtipo
field-date = Dados até
field-note = Nota
as-typed = como digitado
offer-from-text = { $number } de { $total }, do texto. Ctrl-r para voltar.
offer-from-person = { $number } de { $total }, segundo { $name }. Ctrl-r para voltar.
host-human = Pessoas
host-poultry = Aves domésticas
host-wild-bird = Aves silvestres
host-pig = Porcos
host-wild-boar = Javalis
host-cattle = Bovinos
host-sheep-goat = Ovelhas e cabras
host-horse = Cavalos
host-camel = Camelos
host-dog-cat = Cães e gatos
host-other-animal = Outros animais

error = Erro: { $message }
not-saved = a classificação não foi salva
read-only = Este arquivo é somente leitura. Copie-o para uma pasta sua e abra a cópia.
no-article = nenhum artigo está aberto
note-needs-answer = a nota acompanha uma resposta: responda primeiro
which-disease = qual é a doença? Digite o nome ou pressione Enter de novo para salvar sem ela
bad-count = “{ $typed }” não é um número de casos ou mortes: escreva um número inteiro
bad-day = “{ $typed }” não é uma data clara: escreva no formato 2024-01-31
bad-number = o campo { $field } deve ser um número, e “{ $typed }” não é
bad-choice = o campo { $field } deve ter um destes valores: { $choices }
choose-event-field = escolha primeiro um campo do evento
nothing-offered = o texto não sugere nada para { $field }: digite o dado ou selecione palavras com Ctrl-s
words-unfit = “{ $words }” não serve para { $field }: selecione outras palavras

help-title = Teclas
help-saving = Cada resposta é salva na hora: saia quando quiser.
key-relevant = Responder sim e indicar a doença e o local
key-irrelevant = Responder não
key-unsure = Responder que não sabe
key-note = Adicionar uma nota à sua resposta
key-undo = Desfazer sua última resposta
key-earlier-article = Ir para o artigo anterior
key-later-article = Ir para o artigo seguinte
key-next-unanswered = Ir para o próximo artigo sem resposta
key-read-on = Continuar a ler; as setas rolam uma linha
key-how-to-label = Ler as orientações
key-practise = Praticar com os exemplos do coordenador
key-next-overruled = Ver onde o coordenador respondeu de outra forma
key-view-language = Escolher o idioma desta tela
key-reorder = Se o texto da direita para a esquerda sair invertido
key-workbench = Abrir a interface completa, em inglês, ou voltar
key-quit = Sair
key-help = Mostrar a lista de teclas
help-form = No formulário
key-form-save = Salvar a resposta
key-form-next = Ir para o próximo campo
key-form-from-text = Usar o próximo dado que o texto sugere
key-form-select = Selecionar palavras do texto (também com o mouse)
key-form-add = Adicionar um evento para outra doença ou outro país
key-form-drop = Remover este evento
