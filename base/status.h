// Error values. They follow absl::Status, which the shipped runtime cannot
// link, and the rest of the project uses them too so that there is one kind.
//
//   StatusOr<Tile> Indicator(std::string_view text) {
//     ZIMO_ASSIGN_OR_RETURN(Tile tile, ParseTile(text));
//     if (IsHonour(tile)) return BadInput("not a suit tile: ", text);
//     return tile;
//   }

#ifndef ZIMO_BASE_STATUS_H_
#define ZIMO_BASE_STATUS_H_

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace zimo {

enum class StatusCode : std::uint8_t {
  kOk,
  kBadInput,  // The caller can fix it by asking differently.
  kFailure,   // Anything else, such as a full disk.
};

class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(StatusCode code, std::string message)
      : code_(code), message_(std::move(message)) {}

  bool ok() const { return code_ == StatusCode::kOk; }
  StatusCode code() const { return code_; }
  const std::string& message() const { return message_; }

  // Says where the error arose: "hand: five of 1m".
  Status In(std::string_view place) const {
    return ok() ? Status() : Status(code_, Cat(place, ": ", message_));
  }

 private:
  StatusCode code_ = StatusCode::kOk;
  std::string message_;
};

inline Status Ok() { return {}; }

template <typename... Parts>
Status BadInput(const Parts&... parts) {
  return {StatusCode::kBadInput, Cat(parts...)};
}

template <typename... Parts>
Status Failure(const Parts&... parts) {
  return {StatusCode::kFailure, Cat(parts...)};
}

// A value, or the error that took its place.
template <typename T>
class [[nodiscard]] StatusOr {
 public:
  // Both constructors are implicit, so that a function can return either.
  // NOLINTBEGIN(google-explicit-constructor,bugprone-unchecked-optional-access)
  StatusOr(Status error) : status_(std::move(error)) {}
  template <std::convertible_to<T> U = T>
  StatusOr(U&& value) : value_(std::in_place, std::forward<U>(value)) {}

  bool ok() const { return value_.has_value(); }
  const Status& status() const { return status_; }

  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return *std::move(value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  // NOLINTEND(google-explicit-constructor,bugprone-unchecked-optional-access)

  StatusOr In(std::string_view place) && {
    if (!ok()) status_ = status_.In(place);
    return std::move(*this);
  }

 private:
  Status status_;
  std::optional<T> value_;
};

}  // namespace zimo

#define ZIMO_RETURN_IF_ERROR(...)                                        \
  do {                                                                   \
    if (::zimo::Status zimo_status = (__VA_ARGS__); !zimo_status.ok()) { \
      return zimo_status;                                                \
    }                                                                    \
  } while (false)

#define ZIMO_ASSIGN_OR_RETURN(target, ...) \
  ZIMO_ASSIGN_THROUGH(ZIMO_JOIN(zimo_result_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define ZIMO_ASSIGN_THROUGH(result, target, ...) \
  auto result = (__VA_ARGS__);                   \
  if (!result.ok()) return result.status();      \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define ZIMO_JOIN(a, b) ZIMO_JOIN_EXPANDED(a, b)
#define ZIMO_JOIN_EXPANDED(a, b) a##b

#endif  // ZIMO_BASE_STATUS_H_
