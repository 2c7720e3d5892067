"""Refusals of typed and saved input."""

# Each of these has a second code, line_…, for a text of several lines.
_ON_A_LINE = {
    "bad_number": "'{found}' is not a whole number of 0 or more. Write it in digits, such as 19.",
    "not_a_node": "'{found}' is not a node. Use numbers from 0 to {last}, as in 1 > 2 > 3, or "
    "names for all of them, as in A > B > C.",
    "unfinished_edge": "'{found}' is not an edge yet. Write one as 3 > 7.",
}

MESSAGES = {
    **_ON_A_LINE,
    **{f"line_{code}": "Line {line}: " + text for code, text in _ON_A_LINE.items()},
    "not_two_numbers": "Give two numbers, such as {example}.",
    "wrong_sum": "These do not add up to {found}. Leave the result out: the model works it out.",
    "too_many_nodes": "There are more than {limit} nodes. Remove some.",
    "unclear_columns": "It is not clear which columns hold the edges. Head them source and "
    "target, or use arrows, as in 1 > 2 > 3.",
    "line_heading_or_edge": "Line {line}: '{found}' may be an edge, or a heading such as the "
    "number of nodes and edges. Remove it, or put the heading source,target above it.",
    "nothing_to_read": "There is no input here. Write it as in: {example}",
    "line_not_a_bit": "Line {line}: '{found}' is not made of bits. Use only 0 and 1.",
    "line_too_short": "Line {line} has {found} bits, and needs {width}. Spreadsheets drop leading "
    "zeros: format the column as text, or give each bit its own cell.",
    "line_too_long": "Line {line} has {found} bits, and needs {width}. Remove any other column.",
    "line_priority": "Line {line} needs {width} bits, then a priority from -1 to 1 in the last "
    "column. It ends with '{found}'.",
    "line_not_json": "Line {line} is not valid JSON near '{found}'. Check its brackets, "
    "quotes and commas.",
    "partial_item": "There are {found} vectors, and each item takes {size}. Add or remove some.",
    "one_item": "These {size} vectors make one item, and recall needs two or more. Add another.",
    "too_many_digits": "A number has more than {limit} digits. Make it shorter.",
    "too_much_text": "This is longer than {limit} characters. Make it shorter.",
    "line_uneven": "Line {line}: '{found}' is not one vector of {width} bits. If one column is a "
    "line number, the other has lost leading zeros: format it as text.",
    "line_empty_cell": "Line {line} has an empty cell. Fill it in, or remove it.",
    "line_elided": "Line {line}: values were left out here, as '...' does in a long printout. "
    "Print all of them, as with print(x.tolist()) or to_csv().",
    "line_bad_priority": "Line {line}: '{found}' is not a priority from -1 to 1.",
    "line_not_input": "Line {line} comes under '{found}', so it may not be input. Keep only the "
    "input: the rest is worked out from it.",
    "line_block": "Line {line} ends a block of columns with more or fewer lines than the first.",
    "line_beside_json": "Line {line} looks like data, but is outside the JSON. Keep one or the "
    "other.",
    "line_too_wide": "Line {line} is longer than {limit} characters. Make it shorter.",
    "too_many_lines": "This has more than {limit} lines that are not blank. Make it shorter.",
    "too_many_values": "This has more than {limit} values. Make it shorter.",
    "file_too_large": "The file is over {limit} MiB. Use a shorter sequence.",
    "not_text": "The file is not text. Save it as CSV or as plain text.",
    "text_or_file": "Give either 'text' or 'file'.",
    "not_base64": "Give the file's bytes in base64.",
}
