// Where each named field of an observation lies, for programs that see only
// its bytes.

#ifndef ZIMO_ENV_OBSERVATION_LAYOUT_H_
#define ZIMO_ENV_OBSERVATION_LAYOUT_H_

#include <cstddef>
#include <string_view>
#include <vector>

// A field of the type named `Struct`, so that offsets cannot drift from it.
#define ZIMO_FIELD(name) \
  LayoutField { #name, offsetof(Struct, name), sizeof(Struct::name) }

namespace zimo {

struct LayoutField {
  std::string_view name;
  int offset;
  int bytes;
};
using Layout = std::vector<LayoutField>;

Layout PlanesLayout();
Layout FeaturesLayout();

// The parts of `features`. Both begin with a `hand`.
Layout ContextLayout();
Layout ChoiceLayout();
Layout HandLayout();

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_LAYOUT_H_
