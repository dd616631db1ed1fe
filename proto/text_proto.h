// Reads a textproto that a person wrote, with errors that name the place.

#ifndef ZIMO_PROTO_TEXT_PROTO_H_
#define ZIMO_PROTO_TEXT_PROTO_H_

#include <string>
#include <string_view>

#include "base/input_file.h"
#include "base/json_fwd.h"
#include "base/status.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace zimo {

// A rules file's or a config's text, as UTF-8. `encoding` is as for Decode.
StatusOr<std::string> ReadSettings(Stream file,
                                   const std::string& encoding = {});
StatusOr<std::string> ReadSettingsFile(const std::string& path,
                                       const std::string& encoding = {});

// Field names match in any letter case; an unknown one is an error. The text
// must be decoded first, as Protobuf ends a comment only at LF.
Status ParseTextProto(std::string_view text,
                      google::protobuf::Message& message);

// The fields that are set, under their own names.
StatusOr<Json> ProtoToJson(const google::protobuf::Message& message);

}  // namespace zimo

#endif  // ZIMO_PROTO_TEXT_PROTO_H_
