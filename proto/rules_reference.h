// The two files that follow from env/rules/rule_list.inc, but are kept in the
// repository for people and other programs to read. `./zimo bazel run
// //proto:update` writes them, and a test fails if they are out of date.

#ifndef ZIMO_PROTO_RULES_REFERENCE_H_
#define ZIMO_PROTO_RULES_REFERENCE_H_

#include <string>

namespace zimo {

// proto/rules.proto.
std::string RulesSchema();
// docs/rules/fields.md.
std::string RulesReference();

}  // namespace zimo

#endif  // ZIMO_PROTO_RULES_REFERENCE_H_
