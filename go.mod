module github.com/targum-mt/targum

go 1.26
