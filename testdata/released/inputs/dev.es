Nuestra hija quiere un perro.
Mi hermana y yo compartimos una habitación.
Vivimos en una casa vieja.
Me gusta tu casa.
Ven a mi casa después de la escuela.
No podemos comprar esa casa.
Compramos esta casa hace tres años.
Tengo un perro.
El perro corre en el parque.
¿De qué color es tu coche?
¿Has leído este libro?
Este libro es mío.
¿Dónde está el perro?
Ese es mi coche.
Quiero una casa más grande.
¿Ves esa casa blanca?
Esta es la casa donde nací.
Viajaré a México con mi hermana.
El coche rojo es muy rápido.
Él me envió una foto de su perro.
