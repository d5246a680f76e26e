"""Print scikit-learn's answers for data.txt."""

import numpy as np
import numpy.typing as npt
import sklearn
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.feature_selection import VarianceThreshold
from sklearn.linear_model import ElasticNet, Ridge, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def record(name: str, *parts: npt.ArrayLike) -> None:
    """Print one line of outputs.txt."""
    print(f"sklearn.{name}", *(f"{value:.15g}" for part in parts for value in np.ravel(part)))


def main() -> None:
    """Try each conversion."""
    data = np.loadtxt("data.txt")
    x, y, weights = data[:, :4], data[:, 4], data[:, 5]
    print("# scikit-learn", sklearn.__version__)

    for name, model in {
        "ridge": Ridge(alpha=3).fit(x, y),
        "ridge_weighted": Ridge(alpha=3).fit(x, y, sample_weight=weights),
        "elastic_net": ElasticNet(alpha=3, l1_ratio=0, tol=1e-15, max_iter=100000).fit(x, y),
    }.items():
        record(name, model.intercept_, model.coef_)
    record("scaled_ridge_predictions", make_pipeline(StandardScaler(), Ridge(alpha=3)).fit(x, y).predict(x[:3]))
    search = RidgeCV(alphas=[0.1, 3, 50], store_cv_results=True).fit(x, y)
    record("ridge_cv", search.alpha_, search.cv_results_.mean(axis=0))
    search.fit(x, y, sample_weight=weights)
    record("ridge_cv_weighted", search.alpha_, search.cv_results_.mean(axis=0))
    scaled = StandardScaler().fit(x, sample_weight=weights).transform(x)
    record("scaled_ridge_weighted", Ridge(alpha=3).fit(scaled, y, sample_weight=weights).predict(scaled[:3]))

    pca = PCA(0.95, whiten=True, svd_solver="full").fit(x)
    record("pca", pca.explained_variance_, pca.explained_variance_ratio_, pca.components_, pca.transform(x[:3]))
    record("scaled_pca_variance", make_pipeline(StandardScaler(), PCA()).fit(x)[-1].explained_variance_)
    record("truncated_svd", TruncatedSVD(2, algorithm="arpack", random_state=0).fit(x).components_)
    # Just either side of the first column's variance, where the divisor decides.
    for name, factor in {"below": 0.999, "above": 1.001}.items():
        threshold = factor * x[:, 0].var()
        record(f"threshold_{name}", threshold)
        record(f"support_{name}", VarianceThreshold(threshold).fit(x).get_support().astype(int))


if __name__ == "__main__":
    main()
