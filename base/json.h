// Reads JSON from users without exceptions, with errors that name the field.
//
//   ZIMO_ASSIGN_OR_RETURN(const Json json, ParseJson(line));
//   JsonFields fields(json);
//   const int dealer = fields.Int("dealer", 0, 3, /*fallback=*/0);
//   const std::string wall = fields.String("wall");
//   ZIMO_RETURN_IF_ERROR(fields.status());

#ifndef ZIMO_BASE_JSON_H_
#define ZIMO_BASE_JSON_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/status.h"
#include "nlohmann/json.hpp"

namespace zimo {

inline constexpr std::size_t kMaxJsonBytes = std::size_t{1} << 20;
inline constexpr int kMaxJsonDepth = 32;
inline constexpr int kMaxJsonKeys = 256;  // In one object.

StatusOr<Json> ParseJson(std::string_view text, int most_keys = kMaxJsonKeys);

// One line, or indented by two spaces.
std::string PrintJson(const Json& json);
std::string PrettyJson(const Json& json);

// The fields of one object. Names match in any letter case, and null means
// absent. A field without a fallback is required. The first error is kept for
// status(), and reads that fail return an empty value.
class JsonFields {
 public:
  explicit JsonFields(const Json& object);

  const Json* Find(std::string_view name) const;
  bool Has(std::string_view name) const { return Find(name) != nullptr; }
  const Json& Required(std::string_view name);

  int Int(std::string_view name, int low, int high,
          std::optional<int> fallback = std::nullopt);
  std::uint64_t Unsigned(std::string_view name, std::uint64_t fallback);
  bool Flag(std::string_view name);
  std::string String(std::string_view name,
                     std::optional<std::string_view> fallback = std::nullopt);
  // An absent list is empty.
  const Json& List(std::string_view name);
  std::vector<std::string> Strings(std::string_view name);

  // Returns the value of `result`, or keeps its error under the field's name.
  template <typename T>
  T Take(std::string_view name, StatusOr<T> result) {
    if (result.ok()) return *std::move(result);
    Fail(name, result.status().message());
    return T{};
  }
  void Fail(std::string_view name, std::string_view why);

  const Status& status() const { return status_; }

 private:
  const Json* object_;
  Status status_;
};

// A whole number, even one written as 3.0.
std::optional<std::int64_t> AsInteger(const Json& json);

}  // namespace zimo

#endif  // ZIMO_BASE_JSON_H_
