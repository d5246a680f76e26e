# Generated from the C headers by capi/generate_bindings.py. Do not edit.

# Each option's key, with the type of its value or the table of its choices.
const OPTIONS = (
    center = (SCREE_OPT_CENTER, Bool),
    scale = (SCREE_OPT_SCALE, Bool),
    whiten = (SCREE_OPT_WHITEN, Bool),
    weights = (SCREE_OPT_WEIGHTS, AbstractVecOrMat),
    solver = (SCREE_OPT_SOLVER, (
        auto = SCREE_SOLVER_AUTO,
        gesdd = SCREE_SOLVER_GESDD,
    )),
    threads = (SCREE_OPT_THREADS, Integer),
    cv = (SCREE_OPT_CV, (
        loo = SCREE_CV_LOO,
        gcv = SCREE_CV_GCV,
        folds = SCREE_CV_FOLDS,
        forward = SCREE_CV_FORWARD,
    )),
    folds = (SCREE_OPT_FOLDS, AbstractVecOrMat),
    per_target = (SCREE_OPT_PER_TARGET, Bool),
    components = (SCREE_OPT_COMPONENTS, Integer),
    fold_count = (SCREE_OPT_FOLD_COUNT, Integer),
    seed = (SCREE_OPT_SEED, Integer),
    penalty = (SCREE_OPT_PENALTY, AbstractVecOrMat),
    lambdas = (SCREE_OPT_LAMBDAS, AbstractVecOrMat),
    df = (SCREE_OPT_DF, Real),
    rule = (SCREE_OPT_RULE, (
        variance = SCREE_RULE_VARIANCE,
        singular_sum = SCREE_RULE_SINGULAR_SUM,
        elbow = SCREE_RULE_ELBOW,
        gavish_donoho = SCREE_RULE_GAVISH_DONOHO,
        mle = SCREE_RULE_MLE,
    )),
    curve = (SCREE_OPT_CURVE, Bool),
    statistics = (SCREE_OPT_STATISTICS, Bool),
    leverage = (SCREE_OPT_LEVERAGE, Bool),
    column_weights = (SCREE_OPT_COLUMN_WEIGHTS, AbstractVecOrMat),
    split = (SCREE_OPT_SPLIT, (
        rows = SCREE_SPLIT_ROWS,
        columns = SCREE_SPLIT_COLUMNS,
    )),
    one_se = (SCREE_OPT_ONE_SE, Bool),
    cv_predictions = (SCREE_OPT_CV_PREDICTIONS, Bool),
    choose_components = (SCREE_OPT_CHOOSE_COMPONENTS, Bool),
    spectrum = (SCREE_OPT_SPECTRUM, Bool),
)

# Each function that takes options, with arguments that it is sure to refuse.
call_with_nulls(::typeof(scree_svd), options) =
    scree_svd(C_NULL, options, C_NULL, C_NULL, C_NULL)
call_with_nulls(::typeof(scree_select_columns), options) =
    scree_select_columns(C_NULL, 0, options, C_NULL)
call_with_nulls(::typeof(scree_pca_fit), options) =
    scree_pca_fit(C_NULL, 0, 0, options, C_NULL)
call_with_nulls(::typeof(scree_pca_scores_with), options) =
    scree_pca_scores_with(C_NULL, C_NULL, C_NULL, options)
call_with_nulls(::typeof(scree_pca_distances_with), options) =
    scree_pca_distances_with(C_NULL, C_NULL, C_NULL, C_NULL, options)
call_with_nulls(::typeof(scree_ridge_fit), options) =
    scree_ridge_fit(C_NULL, C_NULL, 0, options, C_NULL)
call_with_nulls(::typeof(scree_ridge_cv), options) =
    scree_ridge_cv(C_NULL, C_NULL, C_NULL, options, C_NULL)
call_with_nulls(::typeof(scree_ridge_path), options) =
    scree_ridge_path(C_NULL, C_NULL, C_NULL, options, C_NULL, C_NULL, C_NULL)
call_with_nulls(::typeof(scree_ridge_predict_with), options) =
    scree_ridge_predict_with(C_NULL, C_NULL, C_NULL, options)
call_with_nulls(::typeof(scree_ridge_predict_se_with), options) =
    scree_ridge_predict_se_with(C_NULL, C_NULL, C_NULL, options)
call_with_nulls(::typeof(scree_ridge_with_spectrum), options) =
    scree_ridge_with_spectrum(C_NULL, options, C_NULL)
call_with_nulls(::typeof(scree_stream_create_with), options) =
    scree_stream_create_with(0, 0, options, C_NULL)
call_with_nulls(::typeof(scree_stream_add_with), options) =
    scree_stream_add_with(C_NULL, C_NULL, C_NULL, C_NULL, options)
call_with_nulls(::typeof(scree_stream_merge_with), options) =
    scree_stream_merge_with(C_NULL, C_NULL, options)
call_with_nulls(::typeof(scree_stream_pca), options) =
    scree_stream_pca(C_NULL, 0, 0, options, C_NULL)
call_with_nulls(::typeof(scree_stream_ridge), options) =
    scree_stream_ridge(C_NULL, 0, options, C_NULL)
call_with_nulls(::typeof(scree_stream_ridge_cv), options) =
    scree_stream_ridge_cv(C_NULL, C_NULL, options, C_NULL)
call_with_nulls(::typeof(scree_stream_image_add), options) =
    scree_stream_image_add(C_NULL, C_NULL, C_NULL, C_NULL, options, C_NULL)
call_with_nulls(::typeof(scree_stream_image_merge), options) =
    scree_stream_image_merge(C_NULL, C_NULL, options, C_NULL)
