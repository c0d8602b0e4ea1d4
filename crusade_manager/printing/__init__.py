"""Draws the sheets of `core/sheets.py` as a PDF, a picture, a web page or a post.

`pdf.render` makes each block into a `Flow` of measured `Box`es, `pages` deals those out to pages,
and only then is anything drawn. `picture` stacks the same boxes. To print a new kind of block, give
it a case in `pdf.block_flows`, `posts._lines` and `html._block_macro`.
"""
