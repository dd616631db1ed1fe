// Standard output, where a failed write is an error and not silence.

#ifndef ZIMO_CLI_OUTPUT_H_
#define ZIMO_CLI_OUTPUT_H_

#include <string_view>

#include "base/status.h"

namespace zimo {

Status Print(std::string_view text);
// Adds the newline.
Status PrintLine(std::string_view text);
Status FlushOutput();

}  // namespace zimo

#endif  // ZIMO_CLI_OUTPUT_H_
