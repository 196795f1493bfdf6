// What a host's own headers define before it includes ours.
#define slots
#define signals public
#define foreach for
#define forever for (;;)
#define near
#define far
#define interface struct

#include "every_header.hpp"

// The macro is still the host's afterwards.
int main() { slots return diorama::new_world() ? 0 : 1; }
