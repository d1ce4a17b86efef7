"""Turn the Titanic's passengers into numbers, learning only from training rows."""

from sklearn.model_selection import train_test_split

from treebook.lessons.listings.load_titanic import titanic

passengers = titanic[["Pclass", "Sex", "Age", "SibSp", "Parch", "Fare"]].assign(
    Sex=titanic["Sex"].map({"male": 0, "female": 1})
)
titanic_train, titanic_test, survived_train, survived_test = train_test_split(
    passengers, titanic["Survived"], test_size=0.30, random_state=101
)

# Missing ages take the mean age of the training rows, in both parts.
mean_age = titanic_train["Age"].mean()
titanic_train = titanic_train.fillna({"Age": mean_age})
titanic_test = titanic_test.fillna({"Age": mean_age})
