"""Boards with 64 cells to a word. Read `bitboard` first: it holds the ideas.

packing    where each cell lives
bitboard   the rule and the moves as logic on bits
formulas   a short formula for any rule
tape       a calculation recorded as NumPy calls
engine     those calls played over a whole board
"""
