#ifndef DIORAMA_C_PROTOTYPES_H
#define DIORAMA_C_PROTOTYPES_H

// Instances of prototypes, packs from JSON, and reloading both while worlds run.

#include "diorama/c/world.h"

/// The one instance of a prototype that has a `single_instance` trait, such as a room's; or zero.
DIO_API dio_entity dio_instance_of(const dio_world* world, const char* proto);
/// Lists the fields of an instance whose values are its own and not its prototype's.
DIO_API dio_status dio_overrides(const dio_world* world, dio_entity entity, dio_field* fields,
                                 size_t capacity, size_t* total);
/// Moves an instance, or with zero every instance, to its prototype's present version. It takes the
/// new values and keeps its overrides. `changed` receives how many changed version.
DIO_API dio_status dio_refresh(dio_world* world, dio_entity entity, DIO_NULLABLE size_t* changed);
/// The first of an entity's traits that provides a protocol, or zero.
DIO_API dio_trait dio_provider(const dio_world* world, dio_entity entity, const char* protocol);

/// Makes a pack from the text of a pack's file. Systems and handlers can then be added to it. Free
/// it with `dio_pack_free`.
DIO_API dio_status dio_pack_from_json(const char* pack_json, DIO_NULLABLE const dio_limits* limits,
                                      dio_pack** pack);
/// The number of the newest format of pack files that this library reads.
DIO_API int32_t dio_pack_format(void);

/// The newest definitions, for worlds that are running. Any threads may use one at once.
typedef struct dio_reloader dio_reloader;
/// Makes a reloader that starts from the definitions that `world` has now. Free it with
/// `dio_reloader_free`.
DIO_API dio_status dio_reloader_new(const dio_world* world, dio_reloader** reloader);
/// Frees a reloader. Worlds keep what they have adopted. DIO_BUSY in a callback that it is running.
DIO_API dio_status dio_reloader_free(DIO_NULLABLE dio_reloader* reloader);
/// Validates the packs together and publishes them in one step, or publishes nothing.
DIO_API dio_status dio_reloader_publish(dio_reloader* reloader, const dio_pack* const* packs,
                                        size_t count);
/// Has `world` adopt what was last published. `changed` receives whether that was new to it. When
/// it is not, this is cheap enough for every tick. Not in a callback.
DIO_API dio_status dio_reloader_update(dio_world* world, const dio_reloader* reloader,
                                       DIO_NULLABLE bool* changed);

#endif
