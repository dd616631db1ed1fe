// The JSON type's name, for a header that only mentions it. base/json.h has its
// definition, which takes over a second to compile.

#ifndef ZIMO_BASE_JSON_FWD_H_
#define ZIMO_BASE_JSON_FWD_H_

#include "nlohmann/json_fwd.hpp"

namespace zimo {

using Json = nlohmann::ordered_json;
class JsonFields;

}  // namespace zimo

#endif  // ZIMO_BASE_JSON_FWD_H_
