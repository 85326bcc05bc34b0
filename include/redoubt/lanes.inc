/* A vector of RDT_LANES doubles, for selection.inc. Arithmetic uses C's own operators. */
#undef RDT_KERNEL
#undef RDT_NAME
#undef RDT_VECTOR
#undef RDT_SPLAT
#undef RDT_LOAD
#undef RDT_LOAD_FIRST
#undef RDT_STORE_FIRST
#undef RDT_LESSER
#undef RDT_GREATER
#undef RDT_IF
#undef RDT_BITS
#undef RDT_FOLD

/* LOAD_FIRST and STORE_FIRST touch only `count` entries, from 1 to RDT_LANES. A test is LT or LE:
 * IF picks `yes` in the lanes where it holds, and BITS has a bit for each. FOLD combines the lanes
 * of a variable, which it overwrites. */
#if RDT_LANES == 8

#define RDT_KERNEL static inline __attribute__((target("avx512f")))
#define RDT_NAME(name) name##_by_8
#define RDT_VECTOR __m512d
#define RDT_SPLAT _mm512_set1_pd
#define RDT_LOAD _mm512_loadu_pd
#define RDT_FIRST_OF_8(count) ((__mmask8)((1U << (count)) - 1))
#define RDT_LOAD_FIRST(from, count, rest)                                                          \
    _mm512_mask_loadu_pd(RDT_SPLAT(rest), RDT_FIRST_OF_8(count), from)
#define RDT_STORE_FIRST(to, count, a) _mm512_mask_storeu_pd(to, RDT_FIRST_OF_8(count), a)
#define RDT_LESSER _mm512_min_pd
#define RDT_GREATER _mm512_max_pd
#define RDT_BITS(test, a, b) _mm512_cmp_pd_mask(a, b, _CMP_##test##_OQ)
#define RDT_IF(test, a, b, yes, no) _mm512_mask_mov_pd(no, RDT_BITS(test, a, b), yes)
#define RDT_FOLD(combine, a)                                                                       \
    ((a) = combine(a, _mm512_shuffle_f64x2(a, a, 0x4e)),                                           \
     (a) = combine(a, _mm512_permutex_pd(a, 0x4e)), combine(a, _mm512_permute_pd(a, 0x55))[0])

#elif RDT_LANES == 4

#define RDT_KERNEL static inline __attribute__((target("avx2")))
#define RDT_NAME(name) name##_by_4
#define RDT_VECTOR __m256d
#define RDT_SPLAT _mm256_set1_pd
#define RDT_LOAD _mm256_loadu_pd
#define RDT_FIRST_OF_4(count)                                                                      \
    _mm256_cmpgt_epi64(_mm256_set1_epi64x((long long)(count)), _mm256_set_epi64x(3, 2, 1, 0))
#define RDT_LOAD_FIRST(from, count, rest)                                                          \
    _mm256_blendv_pd(RDT_SPLAT(rest), _mm256_maskload_pd(from, RDT_FIRST_OF_4(count)),             \
                     _mm256_castsi256_pd(RDT_FIRST_OF_4(count)))
#define RDT_STORE_FIRST(to, count, a) _mm256_maskstore_pd(to, RDT_FIRST_OF_4(count), a)
#define RDT_LESSER _mm256_min_pd
#define RDT_GREATER _mm256_max_pd
#define RDT_BITS(test, a, b) _mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_##test##_OQ))
#define RDT_IF(test, a, b, yes, no) _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_##test##_OQ))
#define RDT_FOLD(combine, a)                                                                       \
    ((a) = combine(a, _mm256_permute2f128_pd(a, a, 1)), combine(a, _mm256_permute_pd(a, 5))[0])

#elif RDT_LANES == 1

#define RDT_KERNEL static inline
#define RDT_NAME(name) name##_by_1
#define RDT_VECTOR double
#define RDT_LT <
#define RDT_LE <=
#define RDT_SPLAT(a) (a)
#define RDT_LOAD(from) (*(from))
#define RDT_LOAD_FIRST(from, count, rest) ((void)(count), *(from))
#define RDT_STORE_FIRST(to, count, a) ((void)(count), *(to) = (a))
#define RDT_LESSER rdt_min
#define RDT_GREATER rdt_max
#define RDT_BITS(test, a, b) ((a)RDT_##test(b))
#define RDT_IF(test, a, b, yes, no) ((a)RDT_##test(b) ? (yes) : (no))
#define RDT_FOLD(combine, a) (a)

#endif
