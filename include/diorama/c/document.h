#ifndef DIORAMA_C_DOCUMENT_H
#define DIORAMA_C_DOCUMENT_H

// A world source for an editor: its text, which may be wrong, and the world that it gives.
//
// An edit changes only the text that it must, and is one step of undo. It may leave the source
// wrong: that shows in the findings. A reference keeps its meaning through every edit but
// `dio_document_replace`: it is respelt if need be, and an entity whose name will no longer do is
// given a key. A path leads through the JSON as it is written, from an entity's object or from the
// top, as in "traits/room/exits/north/to".

#include "diorama/c/check.h"

/// One thread at a time may use it.
typedef struct dio_document dio_document;
/// An entity as it is written in a document. It stays the same through edits, undo and redo. Zero
/// is the top of the source, and also stands for none.
typedef uint32_t dio_node;

/// Opens the def's `file` or `source`, even if it is not JSON, but refuses a save. It goes on using
/// the def's callbacks, and leaves its `report` alone.
DIO_API dio_status dio_document_open(const dio_world_def* def, dio_document** document);
/// Frees a document and its world, without saving. DIO_BUSY in a callback that is using either.
DIO_API dio_status dio_document_free(DIO_NULLABLE dio_document* document);
/// Writes the text to a file, as `dio_file_write` does, in the encoding that it came in.
DIO_API dio_status dio_document_save(const dio_document* document, const char* file);
/// Gives the bytes that `dio_document_save` would write. Free the bytes with `dio_free`.
DIO_API dio_status dio_document_save_memory(const dio_document* document, char** bytes,
                                            DIO_NULLABLE size_t* size);

/// Lists the errors and warnings as `dio_check` does, each with its `entity` and its `node`. Free
/// the result with `dio_value_free`.
DIO_API dio_status dio_document_findings(const dio_document* document, dio_value** findings);
/// The world without whatever is wrong, or NULL if the text is no source at all. It and its handles
/// are good until the next edit, undo or redo.
DIO_API const dio_world* dio_document_world(const dio_document* document);
/// The handle of a node in `dio_document_world`, or zero. It is good until the next edit.
DIO_API dio_entity dio_document_entity(const dio_document* document, dio_node node);
/// The node of an entity of `dio_document_world`, or zero.
DIO_API dio_node dio_document_node(const dio_document* document, dio_entity entity);

/// Lists the entities that are written directly inside `node`, in order.
DIO_API dio_status dio_document_children(const dio_document* document, dio_node node,
                                         dio_node* children, size_t capacity, size_t* total);
/// Gives the node inside which `node` is written, or zero for the top. DIO_NOT_FOUND if `node` is
/// itself zero, or has been removed.
DIO_API dio_status dio_document_parent(const dio_document* document, dio_node node,
                                       dio_node* parent);
/// Gives the line and the column at which a node's object begins, both from 1.
DIO_API dio_status dio_document_position(const dio_document* document, dio_node node,
                                         uint32_t* line, uint32_t* column);
/// Finds a node by key, else by name. DIO_NOT_FOUND if there is none, and DIO_AMBIGUOUS if several
/// have that name.
DIO_API dio_status dio_document_find(const dio_document* document, const char* reference,
                                     dio_node* node);
/// Gives the JSON at a path, without its comments; with an empty path, the node's whole object.
/// DIO_NOT_FOUND if nothing is written there. Free the text with `dio_free`.
DIO_API dio_status dio_document_get(const dio_document* document, dio_node node, const char* path,
                                    char** json);

/// Writes an entity's object into `parent`, before its child `before` or, for zero, last.
DIO_API dio_status dio_document_add(dio_document* document, const char* json, dio_node parent,
                                    dio_node before, DIO_NULLABLE dio_node* node);
/// Moves a node and its comments into `parent`, before its child `before` or, for zero, last.
/// DIO_CYCLE if `parent` is written inside it.
DIO_API dio_status dio_document_move(dio_document* document, dio_node node, dio_node parent,
                                     dio_node before);
/// Deletes a node, all that is written inside it, and every reference to those, as a world does. A
/// door goes with the last exit through it, unless a rule makes another.
DIO_API dio_status dio_document_remove(dio_document* document, dio_node node);
/// Gives two rooms exits to each other, in place of any that they had in those directions. `door`
/// may be zero. `back` is the direction of the way back, if it is not the opposite one.
DIO_API dio_status dio_document_connect(dio_document* document, dio_node from,
                                        const char* direction, dio_node to, dio_node door,
                                        bool one_way, DIO_NULLABLE const char* back);
/// Gives the text that refers to a node: its key, or else a name that it alone has. If it has
/// neither, this is an edit that gives it a key. Free the text with `dio_free`.
DIO_API dio_status dio_document_reference(dio_document* document, dio_node node, char** reference);
/// Sets an entity's name, and rewrites each reference that used the old one.
DIO_API dio_status dio_document_rename(dio_document* document, dio_node node, const char* name);
/// Sets an entity's key, and rewrites each reference that used the old one. An empty key removes
/// it. Any edit that would give two entities one key is DIO_CONFLICT.
DIO_API dio_status dio_document_set_key(dio_document* document, dio_node node, const char* key);
/// Gives a key to each entity that has none, spelt so that players' saves restore as before.
DIO_API dio_status dio_document_add_keys(dio_document* document);
/// Writes JSON at a path, and the objects that lead there. From the top it reaches schemas
/// ("traits/cursed"), prototypes and variables.
DIO_API dio_status dio_document_set(dio_document* document, dio_node node, const char* path,
                                    const char* json);
/// Deletes the JSON at a path. DIO_NOT_FOUND if nothing is written there.
DIO_API dio_status dio_document_erase(dio_document* document, dio_node node, const char* path);
/// Renames one of the story's own definitions, and every use of it. The path leads from the top to
/// a trait ("traits/cursed"), a field ("traits/cursed/fields/power"), a prototype
/// ("prototypes/torch"), a verb ("verbs/pull") or a variable ("state/turns"). A name that is taken
/// is DIO_CONFLICT, and a rename that would give the source a new error is DIO_INVALID_VALUE.
DIO_API dio_status dio_document_rename_definition(dio_document* document, const char* path,
                                                  const char* name);
/// While this is on, a change of a key or of a definition's name is also declared under `renamed`,
/// for players' saves. An old name that is declared there already is DIO_CONFLICT. It starts off.
DIO_API dio_status dio_document_declare_renames(dio_document* document, bool on);
/// Takes the whole text from a text editor. Nodes outside the stretch that differs stay, unless the
/// text stops being a source.
DIO_API dio_status dio_document_replace(dio_document* document, const void* bytes, size_t size);

/// Opens a transaction, whose edits become one step of undo. Transactions nest. Inside one, undo
/// and redo are DIO_BUSY.
DIO_API dio_status dio_document_begin(dio_document* document);
/// Ends the innermost transaction and keeps its edits. DIO_BAD_REQUEST if none is open.
DIO_API dio_status dio_document_commit(dio_document* document);
/// Ends the innermost transaction and takes back its edits. What could be redone before it still
/// can. DIO_BAD_REQUEST if none is open.
DIO_API dio_status dio_document_rollback(dio_document* document);

/// Takes back the latest edit or transaction. DIO_NO_HISTORY if there is none.
DIO_API dio_status dio_document_undo(dio_document* document);
/// Makes the latest undone edit again. DIO_NO_HISTORY if there is none.
DIO_API dio_status dio_document_redo(dio_document* document);
/// How many steps can be undone. An edit that changes no byte is no step.
DIO_API size_t dio_document_undo_depth(const dio_document* document);
/// How many steps can be redone.
DIO_API size_t dio_document_redo_depth(const dio_document* document);

#endif
