"""Refusals of requests, problems, runs and models."""

MESSAGES = {
    # Any request
    "invalid": "{reason}.",
    "too_low": "This must be at least {limit}.",
    "too_high": "This must be at most {limit}.",
    "not_above": "This must be more than {limit}.",
    "not_below": "This must be less than {limit}.",
    "too_few_entries": "There are too few of these. Give at least {limit}.",
    "too_many_entries": "There are too many of these. Give at most {limit}.",
    "too_few_characters": "This is too short. Give {limit} or more characters.",
    "too_many_characters": "This is too long. Give at most {limit} characters.",
    "missing_field": "This is missing. Give it a value.",
    "not_finite": "This must be an ordinary number, not NaN or infinity.",
    "broken_text": "This holds a broken character. Type it again.",
    "wrong_characters": "This has a character or a length that is not allowed here.",
    "needs_whole_number": "This must be a whole number.",
    "needs_number": "This must be a number.",
    "needs_text": "This must be text, in quotes.",
    "needs_true_or_false": "This must be true or false.",
    "needs_list": "This must be a list, in square brackets.",
    "needs_object": "This must be an object with named fields, in braces.",
    "not_a_choice": "This must be one of: {known}.",
    "not_allowed": "This kind of value is not allowed here.",
    "unknown_field": "There is no such field. Check its spelling, or leave it out.",
    "either_or": "Give either {first} or {second}, not both.",
    # Problems
    "unknown_task": "There is no task '{found}'. The tasks are: {known}.",
    "too_many_steps": "This takes {steps} steps, and the limit is {limit}. Make it shorter.",
    "not_a_bit": "'{found}' is not a bit. Use only 0 and 1.",
    "vector_width": "This vector has {found} bits, and needs {width}.",
    "query_has_no_next": "No item follows item {query}. Choose a query from 0 to {last}.",
    "too_few_bits": "There are {found} bits; give at least {least}.",
    "priority_count": "There are {found} priorities for {needed} vectors. Give one for each.",
    # Runs
    "shape": "This must be {expected} numbers.",
    "unknown_array": "There is no array '{found}'. The arrays are: {known}.",
    "step_out_of_range": "There is no step {found}. Steps run from 0 to {last}.",
    "steps_reversed": "Step {first} comes after step {last}. Put the earlier one first.",
    "reply_too_large": "The reply would hold {found} numbers, and the limit is {limit}. "
    "Ask for less with `fields` or `steps`.",
    "memory_is_learned": "This model learned its initial memory, so it runs only with "
    "{locations} locations.",
    "no_memory": "This machine has no memory that can be changed. Choose an NTM or a DNC.",
    "unknown_head": "There is no head '{found}'. The heads are: {known}.",
    "read_head_cannot_write": "A read head has no {name}. Choose a write head.",
    "not_overridable": "This head has no {name} that can be overridden.",
    "location_out_of_range": "There is no location {found}. Locations run from 0 to {last}.",
    "not_a_distribution": "These must be non-negative and sum to 1, and they sum to {total}.",
    "foreign_state": "This state belongs to another model or other parameters. Start with null.",
    "state_locations": "This state has {found} memory locations, not {asked}. Leave "
    "memory_locations out, or start with null.",
    "overflow": "These values overflow float32 arithmetic. Use smaller ones.",
    "needs_whole_trace": "This needs a whole trace. Run again without `fields` and `steps`.",
    # HTTP
    "body_too_large": "The body is over {limit} MiB. Send less.",
    "not_json": "The body is not valid JSON, at character {position}.",
    "unreadable_json": "The body is not UTF-8, is nested too deeply, or has too long a number.",
    "needs_json_header": "Send a JSON body with the header 'Content-Type: application/json'.",
    "no_such_route": "There is no route {route}. The routes are listed at /docs.",
    "server_busy": "The server is busy. Try again in a moment, or ask for less.",
    "changes_off": "Training, upload, rename and delete are off on this server. Start it with "
    "--allow-training to switch them on.",
    "foreign_site": "Only this server's own page may do this. Open it by localhost or by its "
    "IP address.",
    # Models
    "shipped_model": "'{found}' is not one of your own models, so it cannot be changed.",
    "too_many_models": "There are already {limit} models of your own. Delete one first.",
    "cannot_write": "Could not write to the model folder: {reason}.",
    "disk_full": "Could not write to the model folder: the disk is full. Free some space.",
    "folder_read_only": "Could not write to the model folder. Check its permissions.",
    "transformer_size": "This must be a multiple of 2 × read_heads, up to 512.",
    "input_scale_size": "input_scale and input_offset need one number for each input.",
    "one_layer": "An NTM's controller has one layer.",
    "unknown_model": "There is no model '{found}'. The models are: {known}.",
    "missing_file": "A model needs exactly one readable {file}.",
    "unreadable_file": "The {file} file is damaged, or is not in {kind} format.",
    "packed_too_large": "The zipped {file} must be deflated, and at most {limit} MiB.",
    "no_format_version": "The model.json has no format_version.",
    "task_sizes": "A model for {task} needs {inputs} inputs and {outputs} outputs.",
    "wrong_checksum": "The parameters are not those that were saved. If you meant to change them, "
    "remove weights_sha256 from model.json.",
    "tensor_names": "These tensors are missing or unexpected: {names}.",
    "tensor_shape": "The tensor {name} must be float32, of shape {shape}.",
    "tensor_values": "The tensor {name} holds a value that is not finite, or is past ±{limit}.",
    "newer_format": "The model has format {found}, and this version reads up to {newest}. "
    "Upgrade ntm-viz.",
    "folder_in_use": "{folder} holds files that are not a model's. Choose another folder.",
    "not_a_site": "{folder} holds {found}, which is not part of a published site. Choose a new or "
    "empty folder.",
    "needs_server": "This published site cannot do that. It needs the server, which “make run” "
    "starts in ntm-viz's source folder.",
    "reader_needs_server": "This published site reads only plain input, such as 19 + 23 or groups "
    "of bits. Other forms need the server, which “make run” starts in ntm-viz's source folder.",
    "not_a_problem": "This is not an input of this task.",
    "working_folder": "{folder} is the working folder, which saving would replace. Choose a "
    "folder inside it.",
}
