"""ID3, CART and C4.5 as the books give them: a recursion, one node at a time.

Read learn.py first. It grows a tree (tree.py) by asking questions (questions.py) of examples
(examples.py).
"""
