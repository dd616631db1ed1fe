// The routes of Chinese Official: the fan that are worth making for. Hands that
// reach the minimum by small fan alone are found only near a win, by the
// scorer.

#ifndef ZIMO_ENV_ROUTES_OFFICIAL_TRAITS_H_
#define ZIMO_ENV_ROUTES_OFFICIAL_TRAITS_H_

#include "env/routes/trait.h"
#include "env/rules/rules.h"

namespace zimo {

Traits OfficialTraits(const Rules& rules);

}  // namespace zimo

#endif  // ZIMO_ENV_ROUTES_OFFICIAL_TRAITS_H_
