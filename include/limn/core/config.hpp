/// Chooses where the renderer, the kernels and the heavier geometry are compiled.
///
/// By default they are inline, in every source file that uses them. With `LIMN_COMPILE_ONCE`
/// defined everywhere, only the one file that includes `<limn/implementation.hpp>` has them.
/// So a public header declares such a call `LIMN_API`, and ends by including its definition unless
/// that macro is set.
#pragma once

#ifdef LIMN_COMPILE_ONCE
#define LIMN_API
#else
#define LIMN_API inline
#endif
