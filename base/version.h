// The product's version. Stored formats have versions of their own.

#ifndef ZIMO_BASE_VERSION_H_
#define ZIMO_BASE_VERSION_H_

#include <string_view>

namespace zimo {

inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace zimo

#endif  // ZIMO_BASE_VERSION_H_
