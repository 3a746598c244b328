### The annotator's view in Simplified Chinese. It is model-written and unreviewed; en.ftl explains each message.

language-name = 简体中文
unreviewed = 本译文由人工智能模型撰写，尚未经中文使用者审校。

question = 这篇文章是否报道了传染病病例？
verdict-relevant = 是
verdict-irrelevant = 否
verdict-unsure = 不确定
progress = 已完成 { $done } 篇，共 { $total } 篇
practice-progress = 练习第 { $number } 篇，共 { $total } 篇
your-answer = 您的答案：
final-answer = 协调员的答案：
your-note = 本文备注
more-below = Space：继续阅读
reading = 正在打开文章…
no-articles = 此文件中没有文章。
finished = 您已答完所有文章，谢谢！答案已保存，请将此文件发回给协调员。
too-small = 请将窗口调大到至少 { $width }×{ $height }。按 Ctrl-c 退出。

hint-undo = 撤销
hint-move = 切换文章
hint-guidelines = 指南
hint-language = 语言
hint-quit = 退出
hint-help = 帮助

hint-scroll = 滚动
hint-close = 关闭
hint-continue = 继续
hint-skip = 跳过
hint-narrow = 输入查找
hint-arrows = 移动
hint-choose = 选择
hint-confirm = 确认
hint-cancel = 取消
hint-save = 保存
hint-next-field = 下一栏
hint-from-text = 取自原文
hint-select = 选词
hint-add-event = 添加事件
hint-drop-event = 删除事件
hint-several-words = 选多个词
hint-take = 采用
hint-back = 返回
hint-keep-typed = 保留输入

guidelines-title = 如何标注
guidelines =
    # 要判断什么
    文章是否报道了某地目前或近期有人或动物感染传染病？请像读者看完标题和开头几行那样，根据文章的主题来判断。

    # 是：相关
    文章报道了病例、死亡或传播情况，例如疫情暴发、季节性疾病增多、罕见疾病的单个病例，或正在调查的疑似病例。动物疫情和病原体引起的食物中毒都算在内。尚未结束的疫情的最新进展也算。

    # 否：不相关
    文章提到了疾病，但没有报道病例，例如科学研究、健康建议、疫苗接种活动、预算、周年纪念、过去的疫情，或只是打比方。癌症、糖尿病等不会传染的疾病一律不算。

    # 不确定
    您无法判断、文本残缺或有乱码，或者文章不是用您的语言写的。这些文章不计入任何统计，所以与其猜测，不如选这一项。

    # 疾病
    请填写文中最具体的病名，例如填“禽流感”，而不是“流感”。如果列表中没有，请输入它在您的语言中的名称，并采用词典中的写法。

    # 地点
    请填写病例所在的国家，而不是报纸出版地所在的国家。如果文章没有提到地点，请填写其读者会默认的国家。如果同时涉及许多国家，请填写大洲或全球。省份和城镇另有一栏填写。

    # 多个事件与数字
    对文章确实报道的每种疾病和每个国家，请分别添加一个事件。只有文章给出了病例数和死亡数时才填写，并填该地最新的累计数。比上次通报增加的数量请填在“新增病例”一栏。

    # 程序可能出错
    程序标出的文字和在表单中预填的内容仅供参考。您的答案是衡量程序是否准确的标准，所以请独立判断，不要照搬。
practice-begins =
    { $count ->
       *[other] 请先用 { $count } 篇示例练习。练习的答案不会保存。
    }
practice-right = 您与协调员的答案一致。
practice-wrong = 协调员的答案与您不同。
practice-over = 练习结束。从现在起，每个答案都会立即保存。

feedback-title = 您的上一轮标注
feedback-agreement =
    { $total ->
       *[other] 在其他人也判断过的 { $total } 篇文章中，您有 { $agreed } 篇的答案与最终答案一致。
    }
feedback-overruled =
    { $count ->
        [0] 协调员没有修改您的任何答案。
       *[other] 协调员修改了您的 { $count } 个答案。按 { $key } 查看原因。
    }

saved-copies =
    { $count ->
       *[other] 已为 { $count } 篇相同的报道保存答案；按 { $key } 可撤销。
    }
saved-and-cleared =
    { $count ->
       *[other] 已保存，并删除了从您先前的答案复制的 { $count } 条标注；按 { $key } 可撤销。
    }
undone = 已撤销您的上一次修改。
undo-again = 再按一次 { $key } 可撤销您对这篇文章的答案。
undo-nothing = 没有可撤销的操作。
language-title = 界面语言
nothing-matches = 没有匹配的结果。
nothing-pasted = 未粘贴任何内容：请先打开要填写的一栏。

form-title = 相关
form-title-event = 相关：第 { $number } 个事件，共 { $total } 个
form-event = 事件 { $number }
field-disease = 疾病
field-place = 地点
field-cases = 病例数
field-deaths = 死亡数
field-new-cases = 新增病例
field-towns = 城镇
field-host = 宿主
field-subtype = 亚型
field-date = 截至日期
field-note = 备注
as-typed = 按输入原样
offer-from-text = 第 { $number } 项，共 { $total } 项，取自原文。按 Ctrl-r 返回。
offer-from-person = 第 { $number } 项，共 { $total } 项，取自 { $name } 的答案。按 Ctrl-r 返回。
host-human = 人
host-poultry = 家禽
host-wild-bird = 野鸟
host-pig = 猪
host-wild-boar = 野猪
host-cattle = 牛
host-sheep-goat = 绵羊和山羊
host-horse = 马
host-camel = 骆驼
host-dog-cat = 狗和猫
host-other-animal = 其他动物

error = 错误：{ $message }
not-saved = 标注未能保存
read-only = 此文件为只读。请把它复制到您自己的文件夹，再打开副本。
no-article = 尚未打开文章
note-needs-answer = 备注要附在答案上：请先作答
which-disease = 是哪种疾病？请输入病名，或再按一次 Enter，不填病名直接保存
bad-count = “{ $typed }”不是有效的病例数或死亡数：请填写整数
bad-day = “{ $typed }”不是明确的日期：请按 2024-01-31 的格式填写
bad-number = “{ $field }”必须填数字，而“{ $typed }”不是数字
bad-choice = “{ $field }”必须是以下选项之一：{ $choices }
choose-event-field = 请先选择事件中的一栏
nothing-offered = 文中未找到可填入“{ $field }”的内容：请输入，或按 Ctrl-s 选词
words-unfit = “{ $words }”中没有可填入“{ $field }”的内容：请选择其他词语

help-title = 按键
help-saving = 每个答案都会立即保存，您可以随时退出。
key-relevant = 回答“是”，并填写疾病和地点
key-irrelevant = 回答“否”
key-unsure = 回答“不确定”
key-note = 为您的答案添加备注
key-undo = 撤销您的上一个答案
key-earlier-article = 转到上一篇文章
key-later-article = 转到下一篇文章
key-next-unanswered = 转到下一篇尚未作答的文章
key-read-on = 继续阅读；方向键可逐行滚动
key-how-to-label = 阅读标注指南
key-practise = 用协调员的示例练习
key-next-overruled = 查看协调员与您答案不同的文章
key-view-language = 选择界面语言
key-reorder = 从右向左书写的文字顺序颠倒时，请按此键
key-workbench = 打开完整的工作台（英文界面），或返回
key-quit = 退出
key-help = 查看按键列表
help-form = 在表单中
key-form-save = 保存答案
key-form-next = 转到下一栏
key-form-from-text = 采用文中找到的下一个候选内容
key-form-select = 在文中选择词语；也可以用鼠标
key-form-add = 为另一种疾病或另一个国家添加事件
key-form-drop = 删除此事件
