#include "diorama/c/zones.h"

#include "defs.hpp"
#include "diorama/zones.hpp"
#include "entity_callback.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

Zone& zone_of(dio_zone* zone) { return required(reinterpret_cast<Zone*>(zone), "zone"); }
const Zone& zone_of(const dio_zone* zone) {
  return required(reinterpret_cast<const Zone*>(zone), "zone");
}
Inbox& inbox_of(dio_inbox* inbox) { return required(reinterpret_cast<Inbox*>(inbox), "inbox"); }

}  // namespace

dio_status dio_zone_new(const char* name, int64_t run, dio_zone** zone) {
  return attempt(zone, [&] {
    return reinterpret_cast<dio_zone*>(new Zone(must(Zone::make(utf8(name, "name"), run))));
  });
}

dio_status dio_zone_free(dio_zone* zone) { return freeing(reinterpret_cast<Zone*>(zone)); }

dio_status dio_zone_send(dio_world* world, dio_zone* zone, dio_entity entity, const char* to,
                         const char* room, char** parcel, size_t* size) {
  return managing(world, [&](WorldModel& w) {
    const Bytes output{parcel, size};
    require_output(output);
    const InUse in_use(zone);
    const Address address{utf8(to, "to"), utf8_or_empty(room, "room")};
    const auto hand_over = [&](const std::string& bytes) { deliver(output, bytes); };
    return zone_of(zone).send(w, {entity}, address, hand_over);
  });
}

dio_status dio_zone_receive(dio_world* world, const dio_zone* zone, const void* parcel, size_t size,
                            dio_entity parent, dio_entity* entity) {
  return managing(world, entity, [&](WorldModel& w) {
    const InUse in_use(zone);
    return zone_of(zone).receive(w, bytes_of(parcel, size, "parcel"), {parent});
  });
}

dio_status dio_zone_refuse(dio_world* world, const dio_zone* zone, const void* parcel, size_t size,
                           bool* refused) {
  return managing(world, refused, [&](WorldModel& w) {
    const InUse in_use(zone);
    return zone_of(zone).refuse(w, bytes_of(parcel, size, "parcel"));
  });
}

dio_status dio_zone_put_back(dio_world* world, const dio_zone* zone, const void* parcel,
                             size_t size, dio_entity* entity) {
  return managing(world, entity, [&](WorldModel& w) {
    const InUse in_use(zone);
    return zone_of(zone).put_back(w, bytes_of(parcel, size, "parcel"));
  });
}

dio_status dio_parcel_label(const void* parcel, size_t size, const dio_limits* limits,
                            dio_value** label) {
  return attempt(label, [&] {
    const ParcelLabel read =
        must(read_parcel_label(bytes_of(parcel, size, "parcel"), limits_of(limits)));
    return Value::map({{"from", read.from},
                       {"to", read.to},
                       {"room", read.room},
                       {"uuid", read.uuid},
                       {"run", read.run},
                       {"number", read.number}});
  });
}

int32_t dio_parcel_format(void) { return kParcelFormat; }

dio_status dio_pack_set_transfer(dio_pack* pack, dio_entity_fn depart, dio_entity_fn arrive,
                                 void* user) {
  return attempt([&] {
    auto departure = entity_callback(depart, user);
    pack_of(pack).arrive = entity_callback(arrive, user);
    pack_of(pack).depart = std::move(departure);
  });
}

dio_status dio_inbox_new(dio_inbox** inbox) {
  return attempt(inbox, [] { return reinterpret_cast<dio_inbox*>(must(Inbox::make()).release()); });
}

void dio_inbox_free(dio_inbox* inbox) { delete reinterpret_cast<Inbox*>(inbox); }

dio_status dio_inbox_post(dio_inbox* inbox, const void* parcel, size_t size) {
  return attempt([&] { return inbox_of(inbox).post(bytes_of(parcel, size, "parcel")); });
}

dio_status dio_inbox_take(dio_inbox* inbox, uint32_t wait_ms, char** parcel, size_t* size) {
  return attempt([&] {
    const Bytes output{parcel, size};
    require_output(output);
    // Handed over in place, so that a failure to copy it leaves it in the inbox.
    const auto hand_over = [&](const std::string& bytes) { deliver(output, bytes); };
    if (must(inbox_of(inbox).take(std::chrono::milliseconds(wait_ms), hand_over))) return;
    *parcel = nullptr;
    if (size != nullptr) *size = 0;
  });
}

dio_status dio_inbox_close(dio_inbox* inbox) {
  return attempt([&] { inbox_of(inbox).close(); });
}

size_t dio_inbox_count(const dio_inbox* inbox) {
  return inbox != nullptr ? reinterpret_cast<const Inbox*>(inbox)->size() : 0;
}
