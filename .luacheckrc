std = "luajit"
max_line_length = 140
max_comment_line_length = false -- a type annotation cannot be broken
files["examples/love"] = { std = "+love" }
