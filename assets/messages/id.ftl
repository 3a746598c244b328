### The annotator's view in Indonesian. It is model-written and unreviewed; en.ftl explains each message.

language-name = Bahasa Indonesia
unreviewed = Terjemahan ini dibuat oleh model AI dan belum diperiksa oleh penutur bahasa Indonesia.

question = Apakah artikel ini melaporkan kasus penyakit menular?
verdict-relevant = Ya
verdict-irrelevant = Tidak
verdict-unsure = Tidak yakin
progress = { $done } dari { $total } selesai
practice-progress = Latihan { $number } dari { $total }
your-answer = Jawaban Anda:
final-answer = Jawaban koordinator:
your-note = Catatan untuk artikel ini
more-below = Space: lanjut membaca
reading = Membuka artikel…
no-articles = Berkas ini tidak berisi artikel.
finished = Anda telah menjawab semua artikel. Terima kasih! Jawaban Anda sudah tersimpan: silakan kirim kembali berkas ini kepada koordinator Anda.
too-small = Perbesar jendela hingga minimal { $width }×{ $height }. Ctrl-c untuk keluar.

hint-undo = urungkan
hint-move = artikel
hint-guidelines = panduan
hint-language = bahasa
hint-quit = keluar
hint-help = bantuan

hint-scroll = gulir
hint-close = tutup
hint-continue = lanjut
hint-skip = lewati
hint-narrow = ketik nama
hint-arrows = pindah
hint-choose = pilih
hint-confirm = konfirmasi
hint-cancel = batal
hint-save = simpan
hint-next-field = berikutnya
hint-from-text = dari teks
hint-select = tandai
hint-add-event = tambah
hint-drop-event = hapus kejadian
hint-several-words = beberapa kata
hint-take = ambil
hint-back = kembali
hint-keep-typed = sesuai ketikan

guidelines-title = Cara memberi label
guidelines =
    # Yang perlu ditanyakan
    Apakah artikel melaporkan bahwa ada orang atau hewan yang terkena penyakit menular, di suatu tempat, sekarang atau baru-baru ini? Nilailah dari pokok bahasannya, seperti pembaca yang baru membaca judul dan baris-baris pertama.

    # Ya: relevan
    Artikel melaporkan kasus, kematian, atau penyebaran: wabah atau kejadian luar biasa (KLB), peningkatan penyakit musiman, satu kasus penyakit langka, atau kasus suspek yang sedang diselidiki. Wabah pada hewan termasuk, begitu pula keracunan makanan akibat kuman. Kabar terbaru tentang wabah yang masih berlangsung juga termasuk.

    # Tidak: tidak relevan
    Artikel menyebut penyakit tetapi tidak melaporkan kasus: penelitian, imbauan, kampanye vaksinasi, anggaran, hari peringatan, epidemi masa lalu, atau kiasan. Penyakit tidak menular, seperti kanker atau diabetes, tidak pernah termasuk.

    # Tidak yakin
    Anda tidak dapat memastikan, teksnya rusak, atau teksnya bukan dalam bahasa Anda. Artikel seperti ini tidak masuk dalam hitungan apa pun, jadi lebih baik pilih jawaban ini daripada menebak.

    # Penyakit
    Sebutkan penyakit paling spesifik yang ada dalam artikel: flu burung, bukan flu. Jika tidak ada dalam daftar, ketik namanya dalam bahasa Anda, sesuai bentuknya di kamus.

    # Tempat
    Sebutkan negara tempat kasus terjadi, bukan negara tempat surat kabar terbit. Jika artikel tidak menyebut tempat, sebutkan negara yang akan terpikir oleh pembacanya. Untuk banyak negara sekaligus, sebutkan benua atau dunia. Provinsi dan kota memiliki kolom tersendiri.

    # Beberapa kejadian, dan jumlah
    Tambahkan satu kejadian untuk setiap penyakit dan negara yang benar-benar dilaporkan artikel. Isi jumlah kasus dan kematian hanya jika artikel menyebutkannya, berupa total terbaru untuk tempat itu. Penambahan sejak laporan terakhir diisikan pada kasus baru.

    # Program bisa keliru
    Bagian yang disorot dan isian yang dibuat program pada formulir hanyalah saran. Jawaban Anda menjadi tolok ukur untuk menilai program, jadi mohon jangan sekadar mengikutinya.
practice-begins =
    { $count ->
       *[other] Sebagai permulaan, ada { $count } contoh untuk latihan. Jawaban latihan Anda tidak disimpan.
    }
practice-right = Jawaban Anda sama dengan jawaban koordinator.
practice-wrong = Koordinator memberi jawaban yang berbeda.
practice-over = Latihan selesai. Mulai sekarang, setiap jawaban langsung disimpan.

feedback-title = Putaran terakhir Anda
feedback-agreement =
    { $total ->
       *[other] Dari { $total } artikel yang juga dinilai orang lain, jawaban Anda menjadi jawaban akhir untuk { $agreed } artikel.
    }
feedback-overruled =
    { $count ->
        [0] Koordinator tidak mengubah satu pun jawaban Anda.
       *[other] Koordinator mengubah { $count } jawaban Anda. Tekan { $key } untuk melihat alasannya.
    }

saved-copies =
    { $count ->
       *[other] Disimpan untuk { $count } salinan berita ini; { $key } untuk mengurungkan.
    }
saved-and-cleared =
    { $count ->
       *[other] Disimpan; { $count } salinan jawaban lama Anda dihapus; { $key } untuk mengurungkan.
    }
undone = Perubahan terakhir Anda telah diurungkan.
undo-again = Tekan { $key } lagi untuk mengurungkan jawaban Anda pada artikel ini.
undo-nothing = Tidak ada yang bisa diurungkan.
language-title = Bahasa layar ini
nothing-matches = Tidak ada yang cocok.
nothing-pasted = Tidak ada yang ditempel: buka kolom isian dahulu.

form-title = Relevan
form-title-event = Relevan: kejadian { $number } dari { $total }
form-event = Kejadian { $number }
field-disease = Penyakit
field-place = Tempat
field-cases = Kasus
field-deaths = Kematian
field-new-cases = Kasus baru
field-towns = Kota/daerah
field-host = Inang
field-subtype = Subtipe
field-date = Per tanggal
field-note = Catatan
as-typed = sesuai ketikan
offer-from-text = { $number } dari { $total }, menurut teks. Ctrl-r untuk kembali.
offer-from-person = { $number } dari { $total }, menurut { $name }. Ctrl-r untuk kembali.
host-human = Manusia
host-poultry = Unggas ternak
host-wild-bird = Burung liar
host-pig = Babi
host-wild-boar = Babi hutan
host-cattle = Sapi
host-sheep-goat = Domba dan kambing
host-horse = Kuda
host-camel = Unta
host-dog-cat = Anjing dan kucing
host-other-animal = Hewan lain

error = Kesalahan: { $message }
not-saved = label tidak tersimpan
read-only = Berkas ini hanya bisa dibaca. Salin ke folder Anda sendiri, lalu buka salinannya.
no-article = tidak ada artikel yang terbuka
note-needs-answer = catatan menyertai jawaban: berikan jawaban dahulu
which-disease = penyakit apa? Ketik namanya, atau tekan Enter lagi untuk menyimpan tanpa nama penyakit
bad-count = “{ $typed }” bukan jumlah kasus atau kematian: tulis bilangan bulat
bad-day = “{ $typed }” bukan tanggal yang jelas: tulis seperti 2024-01-31
bad-number = kolom { $field } harus berisi angka, sedangkan “{ $typed }” bukan angka
bad-choice = kolom { $field } harus berisi salah satu dari: { $choices }
choose-event-field = pilih dahulu salah satu kolom kejadian
nothing-offered = teks tidak memberi saran untuk { $field }: ketik sendiri, atau tandai kata dengan Ctrl-s
words-unfit = “{ $words }” tidak cocok untuk { $field }: tandai kata lain

help-title = Tombol
help-saving = Jawaban langsung tersimpan; Anda bisa keluar kapan saja.
key-relevant = Jawab ya, lalu sebutkan penyakit dan tempatnya
key-irrelevant = Jawab tidak
key-unsure = Jawab bahwa Anda tidak yakin
key-note = Tambahkan catatan pada jawaban Anda
key-undo = Urungkan jawaban terakhir Anda
key-earlier-article = Ke artikel sebelumnya
key-later-article = Ke artikel berikutnya
key-next-unanswered = Ke artikel berikutnya yang belum Anda jawab
key-read-on = Lanjut membaca; tombol panah menggulir satu baris
key-how-to-label = Baca panduan
key-practise = Berlatih dengan contoh dari koordinator
key-next-overruled = Lihat jawaban koordinator yang berbeda
key-view-language = Pilih bahasa layar ini
key-reorder = Tekan jika teks kanan-ke-kiri tampil terbalik
key-workbench = Buka tampilan lengkap (bahasa Inggris), atau kembali
key-quit = Keluar
key-help = Tampilkan daftar tombol
help-form = Di formulir
key-form-save = Simpan jawaban
key-form-next = Ke kolom berikutnya
key-form-from-text = Ambil saran berikutnya dari teks
key-form-select = Tandai kata dalam teks; bisa juga dengan mouse
key-form-add = Tambah kejadian untuk penyakit atau negara lain
key-form-drop = Hapus kejadian ini
