#pragma once

// For a function whose loops pay for wider vectors than the architecture guarantees. The dynamic linker picks a clone.
#if defined(__x86_64__) && !defined(__clang__)
#define EKA_VECTORIZED [[gnu::target_clones("arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define EKA_VECTORIZED
#endif
