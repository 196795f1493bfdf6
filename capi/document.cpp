#include "diorama/c/document.h"

#include "defs.hpp"
#include "diorama/document.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

struct dio_document {
  Document source;
};

namespace {

const Document& source_of(const dio_document* document) {
  InUse::require_idle(document);
  return required(document, "document").source;
}

// An edit, or freeing, ends the document's world.
void require_world_unhanded(const dio_document* document) {
  if (document == nullptr || document->source.world() == nullptr) return;
  Restriction::require_unhanded(*document->source.world());
}

template <class Edit>
auto edited(dio_document* document, const Edit& edit) {
  const InUse in_use(document);
  require_world_unhanded(document);
  return edit(required(document, "document").source);
}

template <class Edit>
dio_status editing(dio_document* document, const Edit& edit) noexcept {
  return attempt([&] { return edited(document, edit); });
}

dio_node c_node(Node node) noexcept { return static_cast<dio_node>(node); }

Value describe_findings(std::span<const Finding> findings, const Document* document = nullptr) {
  std::vector<Value> list;
  for (const Finding& finding : findings) {
    const Value described = Value::map({{"severity", to_string(finding.severity)},
                                        {"code", finding.code},
                                        {"file", finding.file},
                                        {"line", finding.position.line},
                                        {"column", finding.position.column},
                                        {"entity", finding.entity},
                                        {"name", finding.name},
                                        {"message", finding.message},
                                        {"fix", finding.fix}});
    list.push_back(document != nullptr
                       ? described.with("node", c_node(document->node(finding.entity)))
                       : described);
  }
  return Value::list(std::move(list));
}

}  // namespace

dio_status dio_check(const dio_world_def* def, dio_value** findings) {
  return attempt(findings, [&] {
    const Content content = content_of(def);
    return describe_findings(must(check_memory(content.bytes, content.options, content.file)));
  });
}

dio_status dio_check_world(const dio_world* world, dio_value** findings) {
  return reading(world, findings,
                 [](const WorldModel& w) { return describe_findings(must(check_world(w))); });
}

dio_status dio_document_open(const dio_world_def* def, dio_document** document) {
  return attempt(document, [&] {
    const Content content = content_of(def);
    return new dio_document{
        must(Document::open_memory(content.bytes, content.options, content.file))};
  });
}

dio_status dio_document_free(dio_document* document) {
  const dio_status status = attempt([&] { require_world_unhanded(document); });
  return status == DIO_OK ? freeing(document) : status;
}

dio_status dio_document_save(const dio_document* document, const char* file) {
  return attempt([&] { return write_file(utf8(file, "file"), source_of(document).bytes()); });
}

dio_status dio_document_save_memory(const dio_document* document, char** bytes, size_t* size) {
  return attempt(Bytes{bytes, size}, [&] { return source_of(document).bytes(); });
}

dio_status dio_document_findings(const dio_document* document, dio_value** findings) {
  return attempt(findings, [&] {
    return describe_findings(source_of(document).findings(), &source_of(document));
  });
}

const dio_world* dio_document_world(const dio_document* document) {
  return document != nullptr ? to_c(document->source.world()) : nullptr;
}

dio_entity dio_document_entity(const dio_document* document, dio_node node) {
  return document != nullptr ? to_c(document->source.entity(Node{node})) : 0;
}

dio_node dio_document_node(const dio_document* document, dio_entity entity) {
  return document != nullptr ? c_node(document->source.node({entity})) : 0;
}

dio_status dio_document_children(const dio_document* document, dio_node node, dio_node* children,
                                 size_t capacity, size_t* total) {
  return attempt(List{children, capacity, total},
                 [&] { return each(must(source_of(document).children(Node{node})), c_node); });
}

dio_status dio_document_parent(const dio_document* document, dio_node node, dio_node* parent) {
  return attempt(parent, [&] { return c_node(must(source_of(document).parent(Node{node}))); });
}

dio_status dio_document_position(const dio_document* document, dio_node node, uint32_t* line,
                                 uint32_t* column) {
  return attempt(line, [&] {
    require_output(column);
    const Position position = must(source_of(document).position(Node{node}));
    *column = position.column;
    return position.line;
  });
}

dio_status dio_document_find(const dio_document* document, const char* reference, dio_node* node) {
  return attempt(
      node, [&] { return c_node(must(source_of(document).find(utf8(reference, "reference")))); });
}

dio_status dio_document_get(const dio_document* document, dio_node node, const char* path,
                            char** json) {
  return attempt(json, [&] { return source_of(document).get(Node{node}, utf8(path, "path")); });
}

dio_status dio_document_add(dio_document* document, const char* json, dio_node parent,
                            dio_node before, dio_node* node) {
  return attempt(Optional{node}, [&] {
    return c_node(must(edited(document, [&](Document& source) {
      return source.add(Node{parent}, utf8(json, "json"), Node{before});
    })));
  });
}

dio_status dio_document_move(dio_document* document, dio_node node, dio_node parent,
                             dio_node before) {
  return editing(document, [&](Document& source) {
    return source.move(Node{node}, Node{parent}, Node{before});
  });
}

dio_status dio_document_remove(dio_document* document, dio_node node) {
  return editing(document, [&](Document& source) { return source.remove(Node{node}); });
}

dio_status dio_document_connect(dio_document* document, dio_node from, const char* direction,
                                dio_node to, dio_node door, bool one_way, const char* back) {
  return editing(document, [&](Document& source) {
    return source.connect(Node{from}, utf8(direction, "direction"), Node{to},
                          {Node{door}, one_way, utf8_or_empty(back, "back")});
  });
}

dio_status dio_document_reference(dio_document* document, dio_node node, char** reference) {
  return attempt(reference, [&] {
    return edited(document, [&](Document& source) { return source.reference(Node{node}); });
  });
}

dio_status dio_document_rename(dio_document* document, dio_node node, const char* name) {
  return editing(document,
                 [&](Document& source) { return source.rename(Node{node}, utf8(name, "name")); });
}

dio_status dio_document_set_key(dio_document* document, dio_node node, const char* key) {
  return editing(document,
                 [&](Document& source) { return source.set_key(Node{node}, utf8(key, "key")); });
}

dio_status dio_document_add_keys(dio_document* document) {
  return editing(document, [&](Document& source) { return source.add_keys(); });
}

dio_status dio_document_set(dio_document* document, dio_node node, const char* path,
                            const char* json) {
  return editing(document, [&](Document& source) {
    return source.set(Node{node}, utf8(path, "path"), utf8(json, "json"));
  });
}

dio_status dio_document_erase(dio_document* document, dio_node node, const char* path) {
  return editing(document,
                 [&](Document& source) { return source.erase(Node{node}, utf8(path, "path")); });
}

dio_status dio_document_rename_definition(dio_document* document, const char* path,
                                          const char* name) {
  return editing(document, [&](Document& source) {
    return source.rename_definition(utf8(path, "path"), utf8(name, "name"));
  });
}

dio_status dio_document_declare_renames(dio_document* document, bool on) {
  return editing(document, [&](Document& source) {
    source.declare_renames(on);
    return Result<>();
  });
}

dio_status dio_document_replace(dio_document* document, const void* bytes, size_t size) {
  return editing(document,
                 [&](Document& source) { return source.replace(bytes_of(bytes, size, "bytes")); });
}

dio_status dio_document_begin(dio_document* document) {
  return editing(document, [&](Document& source) { return source.begin(); });
}

dio_status dio_document_commit(dio_document* document) {
  return editing(document, [&](Document& source) { return source.commit(); });
}

dio_status dio_document_rollback(dio_document* document) {
  return editing(document, [&](Document& source) { return source.rollback(); });
}

dio_status dio_document_undo(dio_document* document) {
  return editing(document, [&](Document& source) { return source.undo(); });
}

dio_status dio_document_redo(dio_document* document) {
  return editing(document, [&](Document& source) { return source.redo(); });
}

size_t dio_document_undo_depth(const dio_document* document) {
  return document != nullptr ? document->source.undo_depth() : 0;
}

size_t dio_document_redo_depth(const dio_document* document) {
  return document != nullptr ? document->source.redo_depth() : 0;
}
